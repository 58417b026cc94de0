package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The cells that a call of {@code gpuPipeline} runs in a build that has these parameters. */
public record PlanPipeline(Object options, Map<?, ?> values) implements Operation.Anywhere {
    @Override
    public Schedule perform() throws GpuCiException {
        PipelineCall call = new PipelineCall(options);
        PipelineParameters parameters = new PipelineParameters(values);
        List<WrittenCell.Bound> cells = call.cells(parameters);
        List<String> chosen = parameters.chosenOf(
                cells.stream().map(cell -> cell.options().name()).toList());
        boolean anyWantsTests = cells.stream().anyMatch(cell -> cell.options().wantsTests());
        boolean runTests = parameters.runTests(anyWantsTests);
        List<Schedule.Slot> entries = new ArrayList<>();
        for (WrittenCell.Bound bound : cells) {
            CellOptions cell = bound.options();
            if (chosen.contains(cell.name())) {
                // Where the Jenkinsfile turns off every cell's tests, the parameter turns them all on.
                CellPlan plan = CellPlan.of(bound, runTests && (cell.wantsTests() || !anyWantsTests));
                entries.add(new Schedule.Slot(cell.name(), cell.allowFailure(), bound.axes(), plan));
            }
        }
        return Schedule.of(entries, call.options().failFast(), call.options().maxParallel());
    }
}
