package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.cell.options.Option;
import io.jenkins.plugins.gpuci.engine.cell.options.Shape;
import java.util.List;
import java.util.Map;

/** The options of {@code runCells}. */
public record RunCellsOptions(
        @Option(
                        shape = Shape.MAPS,
                        required = true,
                        help =
                                "A list of maps, each with a `name` and any keys of your own. `os` (`linux`, `windows` or `macos`) and `label` select an agent; with neither, the body gets no agent. `placement`, a map of `gpuPlacement`'s options, narrows the agents and queues the cell for their GPUs. `allowFailure` works as in `gpuPipeline`.")
                List<Map<?, ?>> cells,
        @Option(shape = Shape.ANY, help = "Run only the cells of these operating systems. Default: all cells.")
                Object platforms,
        @Option(shape = Shape.FLAG, fallback = "true", help = "Stop the other cells when one fails.") boolean failFast,
        @Option(
                        shape = Shape.COUNT,
                        help = "How many cells run at once. The rest wait without an executor. Default: all.")
                int maxParallel,
        @Option(shape = Shape.BLOCK, required = true, help = "The block after the call, which is given the cell.")
                Object body) {}
