package io.jenkins.plugins.gpuci.engine.placement;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.label.LabelExpression;
import io.jenkins.plugins.gpuci.engine.options.Options;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One call of {@code gpuPlacement}.
 *
 * @param here whether it asks about the current agent, and not the fleet
 * @param ahead whether it compiles before it knows which agent will run its tests
 * @param returnObstacle whether the caller deals with an obstacle itself
 */
public record PlacementQuery(Demand demand, boolean here, boolean ahead, boolean returnObstacle) {
    public static final String STEP = "gpuPlacement";

    /** @param given the step's options, as a Jenkinsfile has them */
    public static PlacementQuery of(Object given) throws GpuCiException {
        Map<String, Object> options = new Options(STEP, declarations()).read(given);
        Optional<Workload> workload = workload(options);
        Optional<LabelExpression> label = label(options);
        if (options.get("here").equals(true) && options.get("ahead").equals(true)) {
            throw new GpuCiException(
                    STEP + " asks about this agent with here, or about the fleet with ahead. Give one.");
        }
        int gpus = (Integer) options.get("gpus");
        return new PlacementQuery(
                gpus == 0 ? new CardlessDemand(workload, label) : CardDemand.of(workload, label, gpus),
                (Boolean) options.get("here"),
                (Boolean) options.get("ahead"),
                (Boolean) options.get("returnObstacle"));
    }

    private static Map<String, Object> declarations() {
        Map<String, Object> declared = new LinkedHashMap<>();
        declared.put("cuda", "text");
        declared.put("rocm", "text");
        declared.put("architectures", Map.of("names", List.of()));
        declared.put("gpus", Map.of("number", 1));
        declared.put("label", Map.of("labels", List.of()));
        declared.put("os", Map.of("text", ""));
        declared.put("here", Map.of("flag", false));
        declared.put("ahead", Map.of("flag", false));
        declared.put("returnObstacle", Map.of("flag", false));
        return declared;
    }

    private static Optional<Workload> workload(Map<String, Object> options) throws GpuCiException {
        List<Kind> kinds = Stream.of(Kind.CUDA, Kind.ROCM)
                .filter(kind -> options.get(kind.id()) != null)
                .toList();
        List<String> architectures = texts(options.get("architectures"));
        if (kinds.isEmpty() && architectures.isEmpty()) {
            return Optional.empty();
        }
        if (kinds.size() != 1) {
            throw new GpuCiException(STEP + " places one toolchain's build. Give either cuda or rocm.");
        }
        Kind kind = kinds.get(0);
        return Optional.of(Workload.of(kind, (String) options.get(kind.id()), architectures));
    }

    private static Optional<LabelExpression> label(Map<String, Object> options) throws GpuCiException {
        List<LabelExpression> terms = new ArrayList<>();
        for (String label : texts(options.get("label"))) {
            terms.add(LabelExpression.parse(label));
        }
        String os = options.get("os").toString().strip().toLowerCase(Locale.ROOT);
        if (Stream.of(Os.values()).map(Os::id).anyMatch(os::equals)) {
            terms.add(Terms.has("os-" + os));
        } else if (!os.isEmpty()) {
            throw new GpuCiException("There is no os '" + os + "'. Use linux, windows or macos.");
        }
        return Terms.all(terms.stream());
    }

    private static List<String> texts(Object list) {
        return ((List<?>) list).stream().map(String::valueOf).toList();
    }
}
