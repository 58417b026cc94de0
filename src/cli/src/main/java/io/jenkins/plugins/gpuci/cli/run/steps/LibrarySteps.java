package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.door.Operations;
import io.jenkins.plugins.gpuci.engine.cell.evidence.StateEvidence;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import io.jenkins.plugins.gpuci.engine.cell.parcel.Pack;
import io.jenkins.plugins.gpuci.engine.cell.parcel.Unpack;
import io.jenkins.plugins.gpuci.engine.cell.placement.Agent;
import io.jenkins.plugins.gpuci.engine.cell.placement.Demand;
import io.jenkins.plugins.gpuci.engine.cell.placement.Placement;
import io.jenkins.plugins.gpuci.engine.cell.placement.PlacementOptions;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The plugin's door to the engine, and its {@code gpuPlacement}. */
final class LibrarySteps {
    private static final String THIS_MACHINE = "this machine";

    private final Build build;
    private final LocalCards cards;
    private final IncrementalBuilds incremental;

    /** Cells run in turn, so there is one parcel at a time. */
    private Path sender;

    LibrarySteps(Build build, LocalCards cards) {
        this.build = build;
        this.cards = cards;
        this.incremental = new IncrementalBuilds(build);
    }

    void addTo(Steps steps) {
        steps.add(Operations.STEP, call -> Fields.asData(perform(call.unwrapped("order"))));
        steps.add(PlacementOptions.STEP, call -> Fields.asData(place(call).withoutObstacle()));
        steps.addEffect("gpuCiEmptyStash", call -> Folders.delete(build.folder().stash(call.text("name"))), "name");
    }

    private Object perform(Call call) throws IOException, InterruptedException {
        Operation operation = Operations.bind(call.arguments());
        CellSteps.mark(build, call);
        if (operation instanceof Operation.Anywhere quick) {
            Object answer = quick.perform();
            if (answer instanceof StateEvidence.Statement statement) {
                record(statement);
            }
            return answer;
        }
        Host host = new Host(build.request().os(), build.host().root(), build.environment());
        BuildSite site = new BuildSite(
                Steps.directory(build, call),
                host,
                BuildSite.Commands.of(build.host().withEnvironment(host.environment())),
                patterns -> new JunitStep(build).reports(Steps.directory(build, call), patterns),
                1,
                build.log()::note,
                build.request().dryRun());
        if (operation instanceof Pack) {
            sender = build.scope().workspace();
        } else if (operation instanceof Unpack && !site.dryRun()) {
            makeWayForParcel(site.directory());
        }
        return incremental.perform((Operation.OnAgent) operation, site);
    }

    private void record(StateEvidence.Statement statement) {
        build.log().note(statement.line());
        build.scope()
                .stage()
                .enclosingCell()
                .ifPresentOrElse(
                        cell -> cell.addEvidence(statement.name(), statement.evidence()),
                        () -> build.tests().evidence().add(statement.line()));
    }

    /** The workspace that sent a parcel is out of reach afterwards, as on another agent. */
    private void makeWayForParcel(Path directory) throws IOException {
        // Unpacking empties the folder, and this is somebody's own machine.
        if (!directory.startsWith(build.scope().workspace())) {
            throw new Unsupported("unpacking a parcel in " + directory + ", which is outside the workspace");
        }
        if (sender != null && !sender.equals(build.scope().workspace()) && Files.exists(sender)) {
            Path hidden = Path.of(sender + "@hidden");
            Folders.delete(hidden);
            Files.move(sender, hidden);
            build.log().note("The first workspace is now " + hidden + ", so that no test finds its files");
        }
    }

    /** This machine stands in for any agent, so nothing is an obstacle: it compiles, and a lease it lacks is skipped. */
    private Placement place(Call call) throws GpuCiException, InterruptedException {
        PlacementOptions query = Options.bind(call.step(), PlacementOptions.class, call.arguments());
        Demand demand = query.demand();
        Set<String> labels = Set.of("os-" + build.request().os().id());
        if (query.here()) {
            Steps.directory(build, call);
            return demand.on(probed(labels));
        }
        return query.ahead()
                ? demand.aheadOf(List.of(probed(labels)), expression -> false)
                : demand.among(List.of(new Agent(THIS_MACHINE, labels, false, Optional.empty())), expression -> false);
    }

    private Agent probed(Set<String> labels) throws InterruptedException {
        return new Agent(THIS_MACHINE, labels, false, Optional.of(Machine.local(cards.inventory())));
    }
}
