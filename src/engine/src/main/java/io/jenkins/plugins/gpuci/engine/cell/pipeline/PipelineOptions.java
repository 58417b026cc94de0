package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.cell.options.Option;
import io.jenkins.plugins.gpuci.engine.cell.options.Shape;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;

/** What {@code gpuPipeline} takes beside the defaults of its cells. */
public record PipelineOptions(
        @Option(shape = Shape.VERSIONS, help = "CUDA versions. Each creates a cell.") List<String> cuda,
        @Option(shape = Shape.VERSIONS, help = "ROCm versions. Each creates a cell.") List<String> rocm,
        @Option(shape = Shape.MAPS, help = "A list of [cells](pipeline.md#cells), each a map of options.")
                List<Map<?, ?>> cells,
        @Option(
                        shape = Shape.MAP,
                        help =
                                "A map from options to lists of values. [Each combination](pipeline.md#a-matrix) creates a cell.")
                Map<?, ?> matrix,
        @Option(shape = Shape.MAPS, help = "Combinations to remove from the matrix, as a list of maps.")
                List<Map<?, ?>> exclude,
        @Option(shape = Shape.COUNT, help = "How many cells run at once. Default: all.") int maxParallel,
        @Option(shape = Shape.FLAG, help = "Stop the other cells when one fails.") boolean failFast,
        @Option(
                        shape = Shape.LIST,
                        help =
                                "Further job properties, parameters included, such as `[buildDiscarder(logRotator(numToKeepStr: '20'))]`.")
                List<Object> properties) {
    static final String STEP = "gpuPipeline";

    /** A cell's options as it may write them: with a list of versions, it is one cell for each. */
    static Map<String, RecordComponent> ofACell() {
        Map<String, RecordComponent> fields = Fields.of(CellOptions.class);
        CellOptions.COMPILERS.forEach(
                name -> fields.put(name, Fields.of(PipelineOptions.class).get(name)));
        return fields;
    }

    /** All that the call takes. */
    public static Map<String, RecordComponent> ofTheCall() {
        Map<String, RecordComponent> fields = ofACell();
        fields.remove("name");
        fields.putAll(Fields.of(PipelineOptions.class));
        return fields;
    }

    /** The compilers whose versions are given at the top level. */
    List<String> listed() {
        return CellOptions.COMPILERS.stream()
                .filter(compiler -> !(compiler.equals("cuda") ? cuda : rocm).isEmpty())
                .toList();
    }
}
