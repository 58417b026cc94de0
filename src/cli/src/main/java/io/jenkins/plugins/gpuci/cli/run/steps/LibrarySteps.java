package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.options.Options;
import io.jenkins.plugins.gpuci.engine.pipeline.PipelineCall;
import io.jenkins.plugins.gpuci.engine.placement.Agent;
import io.jenkins.plugins.gpuci.engine.placement.Placement;
import io.jenkins.plugins.gpuci.engine.placement.PlacementQuery;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The plugin's steps that read options and place builds for the library, over the same engine. */
record LibrarySteps(Build build, LocalCards cards) {
    private static final String THIS_MACHINE = "this machine";

    void addTo(Steps steps) {
        steps.add("gpuCiOptions", LibrarySteps::readOptions, "step", "declarations", "arguments");
        steps.add(PipelineCall.STEP, LibrarySteps::readPipeline, "arguments", "values");
        steps.add(PlacementQuery.STEP, this::place);
    }

    private static Map<String, Object> readOptions(Call call) throws GpuCiException {
        return new Options(call.text("step"), (Map<?, ?>) call.arguments().get("declarations"))
                .read(call.arguments().get("arguments"));
    }

    private static Map<String, Object> readPipeline(Call call) throws GpuCiException {
        return PipelineCall.answer(
                call.arguments().get("arguments"), (Map<?, ?>) call.arguments().get("values"));
    }

    /** This machine stands in for any agent, so nothing is an obstacle: it compiles, and a lease it lacks is skipped. */
    private Map<String, Object> place(Call call) throws GpuCiException, InterruptedException {
        PlacementQuery query = PlacementQuery.of(call.arguments());
        Set<String> labels = Set.of("os-" + build.request().os().id());
        Placement placement;
        if (query.here()) {
            Steps.directory(build, call);
            placement = query.demand().on(probed(labels));
        } else if (query.ahead()) {
            placement = query.demand().aheadOf(List.of(probed(labels)), expression -> false);
        } else {
            Agent unprobed = new Agent(THIS_MACHINE, labels, false, Optional.empty());
            placement = query.demand().among(List.of(unprobed), expression -> false);
        }
        return placement.withoutObstacle().toMap();
    }

    private Agent probed(Set<String> labels) throws InterruptedException {
        return new Agent(THIS_MACHINE, labels, false, Optional.of(Machine.local(cards.inventory())));
    }
}
