package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A cell as the Jenkinsfile has it, before it is given the top level's defaults.
 *
 * @param title what messages call it
 * @param suffix what tells it from the other cells of a matrix, or empty
 * @param axes its value on each axis of that matrix that has several
 */
record WrittenCell(String title, Map<String, Object> own, String suffix, Map<String, String> axes) {
    static final String NO_COMPILER = "none";

    /** It names a file and a folder, with room to spare. */
    private static final int LONGEST_NAME_BYTES = 200;

    WrittenCell(String title, Map<String, Object> own) {
        this(title, own, "", Map.of());
    }

    /** A cell with its defaults, and the names of the options that it gave itself. */
    record Bound(CellOptions options, Set<String> own, Map<String, String> axes) {
        boolean needsCards() {
            boolean runsOnCards = options.hasCompiler() || (options.opencl() != null && !options.hasPocl());
            return options.gpus() > 0 && (runsOnCards || own.contains("gpus"));
        }

        /** As if it had said {@code gpus} itself. */
        Bound leasing() {
            Set<String> more = new HashSet<>(own);
            more.add("gpus");
            return new Bound(options, more, axes);
        }
    }

    String compiler() throws GpuCiException {
        Map<String, Object> values = read(own);
        List<String> named = CellOptions.COMPILERS.stream()
                .filter(compiler -> !List.of().equals(values.get(compiler)))
                .toList();
        if (named.size() > 1) {
            throw new GpuCiException(title + " has both cuda and rocm. Make a cell of each.");
        }
        return named.isEmpty() ? NO_COMPILER : named.get(0);
    }

    /** One for each version of its compiler. */
    List<Bound> over(Map<String, Object> defaults) throws GpuCiException {
        Map<String, Object> merged = new HashMap<>(defaults);
        merged.keySet().removeAll(Fields.of(PipelineOptions.class).keySet());
        own.forEach((name, value) -> merged.compute(name, (key, inherited) -> over(inherited, value)));
        Map<String, Object> values = read(merged);
        Set<String> given = new HashSet<>(own.keySet());
        given.removeIf(name -> own.get(name) == null);

        String compiler = compiler();
        List<?> versions = (List<?>) values.getOrDefault(compiler, Collections.singletonList(null));
        values.keySet().removeAll(CellOptions.COMPILERS);
        List<Bound> cells = new ArrayList<>();
        for (Object version : versions) {
            values.put(compiler, version);
            CellOptions cell = Fields.bind(CellOptions.class, values);
            // An empty parameter must not turn a GPU cell into one that passes without a card.
            boolean emptied = values.get("opencl") != null
                    || Stream.of("cuda", "rocm", "opencl").anyMatch(own::containsKey);
            if (emptied && !cell.hasToolchain() && !given.contains("gpus")) {
                throw new GpuCiException(
                        title + " names a toolchain with no version. Give one, or leave the toolchain out.");
            }
            String name = nameOf(cell, versions.size() > 1 ? "-" + version : "");
            cells.add(new Bound(Fields.with(cell, Map.of("name", name, "build", buildOf(cell))), given, axes));
        }
        return cells;
    }

    private static Object buildOf(CellOptions cell) throws GpuCiException {
        boolean namesCmake =
                !Set.of("jobs", "ccache").containsAll(Fields.given(cell.cmake()).keySet());
        return Objects.requireNonNullElse(
                cell.build(), namesCmake || cell.pytestArguments().isEmpty());
    }

    private Map<String, Object> read(Map<String, Object> given) throws GpuCiException {
        return Options.of(title, PipelineOptions.ofACell(), false).read(given);
    }

    private String nameOf(CellOptions cell, String version) throws GpuCiException {
        Map<String, Object> values = Fields.values(cell);
        Stream<String> toolchains = Stream.of("cuda", "rocm", "opencl")
                .filter(toolchain -> values.get(toolchain) != null)
                .map(toolchain -> toolchain + "-" + values.get(toolchain));
        String name = Values.stripped(cell.name()) == null
                ? Stream.concat(toolchains, Values.given(suffix).stream()).collect(Collectors.joining("-"))
                : cell.name().strip() + version;
        if (name.isEmpty() && own.get("gpus") != null && cell.gpus() > 0) {
            return "gpu";
        }
        if (name.isEmpty()) {
            throw new GpuCiException(title + " has no toolchain, and so needs a name.");
        }
        if (name.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME_BYTES) {
            throw new GpuCiException(title + " needs a name of at most " + LONGEST_NAME_BYTES + " bytes.");
        }
        // It names a folder among the artifacts, and an item in a parameter.
        if (!name.matches("(?U)\\w[\\w.+=-]*( [\\w.+=-]+)*")) {
            throw new GpuCiException(title + " needs a name of letters, digits, single spaces and _ . + = - only.");
        }
        return name;
    }

    /** Maps are merged, and anything else is replaced. */
    static Object over(Object inherited, Object own) {
        if (inherited instanceof Map<?, ?> first && own instanceof Map<?, ?> second) {
            Map<String, Object> both = Options.byName(first);
            both.putAll(Options.byName(second));
            return both;
        }
        return own;
    }
}
