package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks a whole call of {@code gpuPipeline}, and answers with what its job must offer. */
public record OfferParameters(Object options) implements Operation.Anywhere {
    /** @param defaultValue a text or a flag */
    public record Offer(String name, Object defaultValue, String description) {}

    /** The arguments of {@code gpuCiParameters}. */
    @Override
    public Map<String, Object> perform() throws GpuCiException {
        PipelineCall call = new PipelineCall(options);
        List<WrittenCell.Bound> cells = call.cells(new PipelineParameters(Map.of()));
        if (cells.isEmpty()) {
            throw new GpuCiException(PipelineOptions.STEP
                    + " needs a toolchain, such as cuda: ['12.1', '13'] or rocm: '6.0.2', or cells.");
        }
        CellConflicts.refuseAmong(cells);
        List<Offer> offered = new ArrayList<>();
        for (String compiler : call.options().listed()) {
            offered.addAll(PipelineParameters.offeredFor(compiler, call.valuesFor(compiler)));
        }
        if (call.writesCells()) {
            offered.add(PipelineParameters.offerOfCells(
                    cells.stream().map(cell -> cell.options().name()).toList()));
        }
        offered.add(PipelineParameters.offerOfTests(
                cells.stream().anyMatch(cell -> cell.options().wantsTests())));
        return new HashMap<>(Map.of(
                "parameters",
                Fields.asData(offered),
                "properties",
                call.options().properties()));
    }
}
