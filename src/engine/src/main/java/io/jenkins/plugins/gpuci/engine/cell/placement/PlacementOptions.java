package io.jenkins.plugins.gpuci.engine.cell.placement;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import io.jenkins.plugins.gpuci.engine.cell.options.Option;
import io.jenkins.plugins.gpuci.engine.cell.options.Shape;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The options of {@code gpuPlacement}. */
public record PlacementOptions(
        @Option(shape = Shape.TEXT, help = "The CUDA version.") String cuda,
        @Option(shape = Shape.TEXT, help = "The ROCm version, in place of `cuda`.") String rocm,
        @Option(
                        shape = Shape.NAMES,
                        help =
                                "The [architectures](placement.md#architectures) to compile for. Default: the agent's GPUs.")
                List<String> architectures,
        @Option(shape = Shape.NUMBER, fallback = "1", help = "How many GPUs the build will lease, or 0.") int gpus,
        @Option(
                        shape = Shape.LABELS,
                        help = "A label expression, or a list of them, that the agent and the GPUs must match.")
                List<String> label,
        @Option(shape = Shape.TEXT, help = "The agent's system: `linux`, `windows` or `macos`. Default: any.")
                String os,
        @Option(shape = Shape.FLAG, help = "Answer for the current agent, and fail if it is unsuitable.") boolean here,
        @Option(
                        shape = Shape.FLAG,
                        help =
                                "Return the architectures of every suitable GPU, including offline nodes and cloud templates, to compile before the test agent is known. It fails if there are none, and cannot be combined with `here`.")
                boolean ahead,
        @Option(
                        shape = Shape.FLAG,
                        help =
                                "If no agent is suitable, return the reason as `obstacle` instead of failing or logging it.")
                boolean returnObstacle) {
    public static final String STEP = "gpuPlacement";

    /** Refuses what no agent could ever do. */
    public Demand demand() throws GpuCiException {
        if (here && ahead) {
            throw new GpuCiException(
                    STEP + " asks about this agent with here, or about the fleet with ahead. Give one.");
        }
        return gpus == 0 ? new CardlessDemand(workload(), expression()) : CardDemand.of(workload(), expression(), gpus);
    }

    private Optional<Workload> workload() throws GpuCiException {
        if (cuda == null && rocm == null && architectures.isEmpty()) {
            return Optional.empty();
        }
        if ((cuda == null) == (rocm == null)) {
            throw new GpuCiException(STEP + " places one toolchain's build. Give either cuda or rocm.");
        }
        return Optional.of(
                cuda == null
                        ? Workload.of(Kind.ROCM, rocm, architectures)
                        : Workload.of(Kind.CUDA, cuda, architectures));
    }

    private Optional<LabelExpression> expression() throws GpuCiException {
        List<LabelExpression> terms = new ArrayList<>();
        for (String each : label) {
            terms.add(LabelExpression.parse(each));
        }
        String system = Objects.toString(os, "").strip().toLowerCase(Locale.ROOT);
        if (Stream.of(Os.values()).map(Os::id).anyMatch(system::equals)) {
            terms.add(Terms.has("os-" + system));
        } else if (!system.isEmpty()) {
            throw new GpuCiException("There is no os '" + system + "'. Use linux, windows or macos.");
        }
        return Terms.all(terms.stream());
    }
}
