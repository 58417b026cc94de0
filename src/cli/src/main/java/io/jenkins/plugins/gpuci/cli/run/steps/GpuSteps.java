package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.lease.FileLeases;
import io.jenkins.plugins.gpuci.engine.lease.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The plugin's lease steps, over the same engine. What needs a card that this machine lacks is skipped. */
final class GpuSteps {
    private final Build build;
    private Machine probed;
    private List<Card> leased = List.of();

    GpuSteps(Build build) {
        this.build = build;
    }

    void addTo(Steps steps) {
        steps.add("withGpu", this::withGpu, "label", "count", "timeout", "unit");
        steps.add("gpuNode", this::gpuNode, "label", "count", "timeout", "unit");
        steps.add("gpuInfo", this::gpuInfo);
    }

    private Object withGpu(Call call) throws IOException, InterruptedException {
        Steps.directory(build, call);
        return lease(call, call.body());
    }

    private Object gpuNode(Call call) throws IOException, InterruptedException {
        return lease(call, new NodeSteps(build).placed(call.text("label", ""), call.body()));
    }

    private List<Map<String, Object>> gpuInfo(Call call) throws InterruptedException {
        Steps.directory(build, call);
        return (leased.isEmpty() ? machine().cards() : leased)
                .stream().map(Card::toMap).collect(Collectors.toList());
    }

    private Object lease(Call call, Supplier<?> body) throws IOException, InterruptedException {
        Need need = Need.of(call.text("label", ""), call.number("count", 1));
        if (build.request().dryRun()) {
            build.log().note("Would lease " + need);
            return body.get();
        }
        if (!machine().couldMeet(need)) {
            return build.skipLease("needs " + need);
        }
        FileLeases leases = new FileLeases(Toolchains.defaultStore(build.host()));
        Duration timeout =
                call.arguments().get("timeout") == null ? Duration.ZERO : call.duration("timeout", TimeUnit.MINUTES);
        List<Card> enclosing = leased;
        try (FileLeases.Held held = leases.acquire(machine(), need, build.environment(), timeout, build.log()::note)) {
            leased = held.cards();
            return build.within(build.scope().withVariables(LeaseEnvironment.of(leased)), body);
        } finally {
            leased = enclosing;
        }
    }

    private Machine machine() throws InterruptedException {
        if (probed == null) {
            Inventory inventory = Inventory.take(build.host());
            inventory.problems().forEach(build.log()::note);
            probed = Machine.local(inventory);
        }
        return probed;
    }
}
