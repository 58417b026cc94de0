package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import io.jenkins.plugins.gpuci.engine.cell.options.Shape;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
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

    private record StandIn(String name, String option, Shape shape, String description) {}

    /** For a toolchain whose versions are a top-level option. */
    static List<OfferParameters.Offer> offeredFor(String toolchain, Map<String, Object> options) {
        return standIns(toolchain).stream()
                .map(each ->
                        new OfferParameters.Offer(each.name(), typed(options.get(each.option())), each.description()))
                .toList();
    }

    static OfferParameters.Offer offerOfCells(List<String> names) {
        return new OfferParameters.Offer(CELLS, "", "The cells to run, or empty for all: " + String.join(", ", names));
    }

    static OfferParameters.Offer offerOfTests(boolean byDefault) {
        return new OfferParameters.Offer(
                RUN_TESTS, byDefault, "Run the tests on a leased card. Without them, the agent needs no card.");
    }

    /** Puts a toolchain's parameters in the place of its options. */
    Map<String, Object> appliedTo(String toolchain, Map<String, Object> options) throws GpuCiException {
        for (StandIn each : standIns(toolchain)) {
            if (values.containsKey(each.name())) {
                options.put(each.option(), read(each.name(), each.shape(), ""));
            }
        }
        return options;
    }

    boolean runTests(boolean byDefault) throws GpuCiException {
        return (Boolean) read(RUN_TESTS, Shape.FLAG, byDefault);
    }

    /** Of the names, those that were asked for. Spaces part names too, unless a name has them. */
    List<String> chosenOf(List<String> names) throws GpuCiException {
        List<String> asked = Stream.of(((String) read(CELLS, Shape.TEXT, "")).split("[,;\\v\\uFEFF]"))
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

    private Object read(String name, Shape shape, Object unset) throws GpuCiException {
        return Options.one("This build", name, shape, values.get(name), unset);
    }

    private static List<StandIn> standIns(String toolchain) {
        String prefix = toolchain.toUpperCase(Locale.ROOT) + "_";
        return List.of(
                new StandIn(prefix + "VERSIONS", toolchain, Shape.VERSIONS, "One cell for each; empty for none"),
                new StandIn(prefix + "COMPONENTS", "components", Shape.NAMES, "Libraries beside the compiler"),
                new StandIn(
                        prefix + "ARCHITECTURES", "architectures", Shape.ARCHITECTURES, "Empty for the agent's cards"),
                new StandIn(
                        prefix + "AGENT", "label", Shape.LABEL, "A label expression that the agent must also match"));
    }

    private static String typed(Object value) {
        return Values.items(value).stream()
                .map(item -> Objects.toString(item, ""))
                .collect(Collectors.joining(", "));
    }
}
