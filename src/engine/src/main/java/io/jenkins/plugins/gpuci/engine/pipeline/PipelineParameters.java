package io.jenkins.plugins.gpuci.engine.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.options.Options;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The build parameters that stand in for options of {@code gpuPipeline}.
 *
 * @param values by name; an option whose parameter is not among them keeps its own value
 */
record PipelineParameters(Map<?, ?> values) {
    private static final String CELLS = "CELLS";
    private static final String RUN_TESTS = "RUN_TESTS";

    private record StandIn(String name, String option, String shape, String description) {}

    /** For a toolchain whose versions are a top-level option. */
    static List<Map<String, Object>> offeredFor(String toolchain, Map<String, Object> options) {
        return standIns(toolchain).stream()
                .map(each -> offer(each.name(), typed(options.get(each.option())), each.description()))
                .toList();
    }

    static Map<String, Object> offerOfCells(List<String> names) {
        return offer(CELLS, "", "The cells to run, or empty for all: " + String.join(", ", names));
    }

    static Map<String, Object> offerOfTests(boolean byDefault) {
        return offer(RUN_TESTS, byDefault, "Run the tests on a leased card. Without them, the agent needs no card.");
    }

    /** Puts a toolchain's parameters in the place of its options. */
    void applyTo(String toolchain, Map<String, Object> options) throws GpuCiException {
        for (StandIn each : standIns(toolchain)) {
            if (values.containsKey(each.name())) {
                options.put(each.option(), read(each.name(), each.shape(), ""));
            }
        }
    }

    boolean runTests(boolean byDefault) throws GpuCiException {
        return (Boolean) read(RUN_TESTS, "flag", byDefault);
    }

    /** Of the names, those that were asked for. Spaces part names too, unless a name has them. */
    List<String> chosenOf(List<String> names) throws GpuCiException {
        List<String> asked = Stream.of(((String) read(CELLS, "text", "")).split("[,;\\v\\uFEFF]"))
                .map(piece -> piece.replaceAll("\\h+", " ").strip())
                .flatMap(piece -> names.contains(piece) ? Stream.of(piece) : Stream.of(piece.split(" ")))
                .filter(name -> !name.isEmpty())
                .toList();
        for (String name : asked) {
            if (!names.contains(name)) {
                throw new GpuCiException("There is no cell '" + name + "'. Leave " + CELLS + " empty, or choose from: "
                        + String.join(", ", names) + ".");
            }
        }
        return asked.isEmpty() ? names : asked;
    }

    private Object read(String name, String shape, Object unset) throws GpuCiException {
        Map<String, Object> given = new LinkedHashMap<>();
        given.put(name, values.get(name));
        return new Options("This build", Map.of(name, Map.of(shape, unset)))
                .read(given)
                .get(name);
    }

    private static List<StandIn> standIns(String toolchain) {
        String prefix = toolchain.toUpperCase(Locale.ROOT) + "_";
        return List.of(
                new StandIn(prefix + "VERSIONS", toolchain, "versions", "One cell for each; empty for none"),
                new StandIn(prefix + "COMPONENTS", "components", "names", "Libraries beside the compiler"),
                new StandIn(prefix + "ARCHITECTURES", "architectures", "architectures", "Empty for the agent's cards"),
                new StandIn(prefix + "AGENT", "label", "label", "A label expression that the agent must also match"));
    }

    private static String typed(Object value) {
        List<Object> items = new ArrayList<>(value instanceof List<?> list ? list : List.of(value));
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    private static Map<String, Object> offer(String name, Object defaultValue, String description) {
        return new LinkedHashMap<>(Map.of("name", name, "defaultValue", defaultValue, "description", description));
    }
}
