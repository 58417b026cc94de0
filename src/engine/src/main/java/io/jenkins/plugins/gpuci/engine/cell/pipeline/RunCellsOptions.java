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
                                "A list of maps. Each has a `name`, and any keys of your own. With `os` (`linux`, `windows` or `macos`) or `label`, the body runs on an agent that matches both; with neither, on no agent. With `placement`, a map of `gpuPlacement`'s options, the agent must suit those too, and the cell takes its turn for their cards. `allowFailure` is as in `gpuPipeline`.")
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
