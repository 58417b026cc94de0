package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.engine.lease.file.FileLease;
import io.jenkins.plugins.gpuci.engine.lease.file.FileLeases;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** This machine's cards, probed when first needed, and the leases that a run holds on them. */
final class LocalCards {
    /** @param outside the values that the leases' variables had before them, empty for those that were unset */
    private record Shown(List<Card> cards, Map<String, String> outside) {}

    private static final Shown NO_LEASE = new Shown(List.of(), Map.of());

    private final Build build;
    private final List<FileLease> held = new ArrayList<>();
    private Shown shown = NO_LEASE;
    private Inventory probed;

    LocalCards(Build build) {
        this.build = build;
    }

    Inventory inventory() throws InterruptedException {
        if (probed == null) {
            probed = MachineProbe.inventory(build.host());
            probed.problems().forEach(build.log()::note);
        }
        return probed;
    }

    /** Those of the innermost lease, or else all. */
    List<Card> visible() throws InterruptedException {
        return shown.cards().isEmpty() ? inventory().cards() : shown.cards();
    }

    Object lease(Need need, Duration timeout, Supplier<?> body) throws IOException, InterruptedException {
        Machine machine = Machine.local(inventory());
        if (!machine.couldMeet(need)) {
            build.tests().noteSkippedLease(new CtestListings(build).list());
            return build.skip("needs " + need);
        }
        FileLeases leases =
                new FileLeases(Toolchains.defaultStore(build.host()), build.host(), machine, build.log()::note);
        FileLease lease = leases.acquire(need, held, timeout);
        held.add(lease);
        try (lease) {
            Map<String, String> before = build.environment();
            Map<String, String> variables = lease.variables(before);
            Map<String, String> outside = new HashMap<>(shown.outside());
            variables.keySet().forEach(name -> outside.putIfAbsent(name, before.getOrDefault(name, "")));
            return show(new Shown(lease.cards(), outside), variables, body);
        } finally {
            held.remove(lease);
        }
    }

    /** A label that this machine lacks means another agent, to which a lease here is nothing. */
    Supplier<?> onAgent(LabelExpression label, Supplier<?> body) throws InterruptedException {
        return shown.cards().isEmpty() || label.matches(inventory().labels()::contains)
                ? body
                : () -> show(NO_LEASE, shown.outside(), body);
    }

    private Object show(Shown inner, Map<String, String> variables, Supplier<?> body) {
        Shown outer = shown;
        shown = inner;
        try {
            return build.within(build.scope().withVariables(variables), body);
        } finally {
            shown = outer;
        }
    }
}
