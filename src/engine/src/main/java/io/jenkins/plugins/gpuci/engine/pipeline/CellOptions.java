package io.jenkins.plugins.gpuci.engine.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.ctest.Sanitizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One cell's options, with the top level's as their defaults.
 *
 * @param values every option, each toolchain as one version or null
 * @param own those that the cell gave itself
 */
record CellOptions(Map<String, Object> values, Map<String, Object> own) {
    /** A cell has at most one of these, and may have OpenCL beside it. */
    static final List<String> COMPILERS = List.of("cuda", "rocm");

    static final String NO_COMPILER = "none";

    static String compilerOf(String cell, Map<?, ?> given) throws GpuCiException {
        Map<String, Object> options = PipelineOptions.ofACell(cell).read(given);
        List<String> named = COMPILERS.stream()
                .filter(toolchain -> !List.of().equals(options.get(toolchain)))
                .toList();
        if (named.size() > 1) {
            throw new GpuCiException(cell + " has both cuda and rocm. Make a cell of each.");
        }
        // An empty parameter must not turn a GPU cell into one that passes without a card.
        if (named.isEmpty() && COMPILERS.stream().anyMatch(given::containsKey)) {
            throw new GpuCiException(
                    cell + " names a toolchain with no version. Give one, or leave the toolchain out.");
        }
        return named.isEmpty() ? NO_COMPILER : named.get(0);
    }

    /**
     * One for each version of its compiler.
     *
     * @param cell what messages call it
     */
    static List<CellOptions> of(String cell, Map<?, ?> given, Map<String, Object> defaults) throws GpuCiException {
        Map<String, Object> own = new HashMap<>();
        given.forEach((name, value) -> own.put(name.toString(), value));
        Map<String, Object> merged = new LinkedHashMap<>(defaults);
        merged.keySet().retainAll(PipelineOptions.inherited());
        own.forEach((name, value) -> merged.compute(name, (key, inherited) -> over(inherited, value)));
        Map<String, Object> options = PipelineOptions.ofACell(cell).read(merged);
        Optional<String> sanitizer = Sanitizer.toolNamed(options.get("sanitize").toString());
        options.put("sanitize", sanitizer.isPresent() ? sanitizer.get() : Boolean.FALSE);

        String compiler = compilerOf(cell, given);
        List<?> versions = compiler.equals(NO_COMPILER) ? List.of("") : (List<?>) options.get(compiler);
        List<CellOptions> cells = new ArrayList<>();
        for (Object version : versions) {
            Map<String, Object> values = new LinkedHashMap<>(options);
            COMPILERS.forEach(toolchain -> values.put(toolchain, toolchain.equals(compiler) ? version : null));
            CellOptions one = new CellOptions(values, own);
            values.put("name", one.nameWith(cell, versions.size() > 1 ? "-" + version : ""));
            cells.add(one);
        }
        return cells;
    }

    String name() {
        return text("name");
    }

    boolean wantsTests() {
        return !Boolean.FALSE.equals(values.get("test"));
    }

    boolean needsCards() {
        return saysHowManyCards()
                ? !values.get("gpus").equals(0)
                : !toolchains().isEmpty();
    }

    boolean saysHowManyCards() {
        return own.get("gpus") != null;
    }

    /** Those that it names, of CUDA, ROCm and OpenCL. */
    List<String> toolchains() {
        return Stream.concat(COMPILERS.stream(), Stream.of("opencl"))
                .filter(toolchain -> !text(toolchain).isEmpty())
                .toList();
    }

    /** For an option that is off or empty by default. */
    boolean sets(String option) {
        Object value = values.get(option);
        return value != null && !List.of(false, "", List.of()).contains(value);
    }

    /** Empty if it was not given. */
    String text(String option) {
        return values.get(option) instanceof String text ? text.strip() : "";
    }

    private String nameWith(String cell, String suffix) throws GpuCiException {
        if (name().isEmpty() && toolchains().isEmpty()) {
            throw new GpuCiException(cell + " has no toolchain, and so needs a name.");
        }
        if (name().isEmpty()) {
            return toolchains().stream().map(each -> each + "-" + text(each)).collect(Collectors.joining("-"));
        }
        // It names a folder among the artifacts, and an item in a parameter.
        if (!name().matches("(?U)\\w[\\w.+=-]*( [\\w.+=-]+)*")) {
            throw new GpuCiException(cell + " needs a name of letters, digits, single spaces and _ . + = - only.");
        }
        return name() + suffix;
    }

    /** Maps are merged, and anything else is replaced. */
    private static Object over(Object inherited, Object own) {
        if (inherited instanceof Map<?, ?> first && own instanceof Map<?, ?> second) {
            Map<String, Object> both = new LinkedHashMap<>();
            Stream.of(first, second).forEach(map -> map.forEach((name, value) -> both.put(name.toString(), value)));
            return both;
        }
        return own;
    }
}
