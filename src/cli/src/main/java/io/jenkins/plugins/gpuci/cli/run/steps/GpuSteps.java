package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.cell.options.LeaseArguments;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The plugin's lease steps, over the same engine. What needs a card that this machine lacks is skipped. */
record GpuSteps(Build build, LocalCards cards) {
    void addTo(Steps steps) {
        steps.add("withGpu", this::withGpu, "label", Call.ANY_OTHER);
        steps.add("gpuNode", this::gpuNode, "label", Call.ANY_OTHER);
        steps.add("gpuInfo", this::gpuInfo);
    }

    private Object withGpu(Call call) throws IOException, InterruptedException {
        LeaseArguments arguments = LeaseArguments.read(call.step(), call.arguments());
        Steps.directory(build, call);
        return lease(arguments, call.body());
    }

    private Object gpuNode(Call call) throws IOException, InterruptedException {
        LeaseArguments arguments = LeaseArguments.read(call.step(), call.arguments());
        return lease(arguments, new NodeSteps(build, cards).placed(call.text("label", ""), call.body()));
    }

    private List<Map<String, Object>> gpuInfo(Call call) throws InterruptedException {
        Steps.directory(build, call);
        return cards.visible().stream().map(CardLabels::toMap).collect(Collectors.toList());
    }

    private Object lease(LeaseArguments arguments, Supplier<?> body) throws IOException, InterruptedException {
        if (build.request().dryRun()) {
            build.log().note("Would lease " + arguments.need());
            return body.get();
        }
        return cards.lease(arguments.need(), arguments.patience(), body);
    }
}
