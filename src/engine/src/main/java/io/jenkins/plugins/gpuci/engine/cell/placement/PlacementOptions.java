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
        @Option(shape = Shape.TEXT, help = "The version of CUDA.") String cuda,
        @Option(shape = Shape.TEXT, help = "Or the version of ROCm.") String rocm,
        @Option(
                        shape = Shape.NAMES,
                        help = "In [any usual spelling](placement.md#architectures). Default: the agent's cards.")
                List<String> architectures,
        @Option(shape = Shape.NUMBER, fallback = "1", help = "0 for a build that leases no card.") int gpus,
        @Option(
                        shape = Shape.LABELS,
                        help = "An expression that the agent and the cards must also match, or a list of them.")
                List<String> label,
        @Option(shape = Shape.TEXT, help = "`linux`, `windows` or `macos`. Default: any.") String os,
        @Option(shape = Shape.FLAG, help = "Answer for the current agent, and fail if it will not do.") boolean here,
        @Option(
                        shape = Shape.FLAG,
                        help =
                                "For a build that compiles before it has its test agent: `architectures` are those of every suitable card in the fleet, offline nodes and clouds' templates included. Fails if nothing says what to compile for. Not with `here`.")
                boolean ahead,
        @Option(shape = Shape.FLAG, help = "Neither fail nor log, but return the reason as `obstacle`.")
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
