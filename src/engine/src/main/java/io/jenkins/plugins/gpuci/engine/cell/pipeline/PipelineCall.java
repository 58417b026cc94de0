package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One call of {@code gpuPipeline}, and the cells that it makes. */
final class PipelineCall {
    private static final Options OPTIONS = Options.of(PipelineOptions.STEP, PipelineOptions.ofTheCall(), true);

    private final Object arguments;
    private final PipelineOptions options;

    PipelineCall(Object arguments) throws GpuCiException {
        this.arguments = arguments;
        this.options = Fields.bind(PipelineOptions.class, valuesFor(WrittenCell.NO_COMPILER));
    }

    PipelineOptions options() {
        return options;
    }

    /** The top level's options, with one compiler's share of those that are per toolchain. */
    Map<String, Object> valuesFor(String compiler) throws GpuCiException {
        return OPTIONS.readFor(compiler, arguments);
    }

    /** Whether it has cells beyond those that its versions make. */
    boolean writesCells() {
        return !options.cells().isEmpty() || !options.matrix().isEmpty();
    }

    List<WrittenCell.Bound> cells(PipelineParameters parameters) throws GpuCiException {
        Map<String, Map<String, Object>> defaults = new HashMap<>();
        for (String compiler : List.of("cuda", "rocm", WrittenCell.NO_COMPILER)) {
            defaults.put(compiler, parameters.appliedTo(compiler, valuesFor(compiler)));
        }
        List<WrittenCell.Bound> cells = new ArrayList<>();
        for (WrittenCell written : written(defaults)) {
            cells.addAll(written.over(defaults.get(written.compiler())));
        }
        // Otherwise no cell would use it, and their tests would pass or skip with no card.
        if (options.listed().isEmpty()
                && OPTIONS.gives("gpus", arguments)
                && cells.stream().noneMatch(cell -> cell.options().hasToolchain())) {
            cells.replaceAll(WrittenCell.Bound::leasing);
        }
        Set<String> taken = new HashSet<>();
        for (WrittenCell.Bound cell : cells) {
            refuseUnclear(cell);
            if (!taken.add(cell.options().name())) {
                throw new GpuCiException(PipelineOptions.STEP + " has two cells named '"
                        + cell.options().name() + "'. Write each in cells, with a name of its own.");
            }
        }
        return cells;
    }

    private List<WrittenCell> written(Map<String, Map<String, Object>> defaults) throws GpuCiException {
        List<WrittenCell> written = new ArrayList<>();
        for (String compiler : options.listed()) {
            Object versions = defaults.get(compiler).get(compiler);
            if (!List.of().equals(versions)) {
                written.add(new WrittenCell(PipelineOptions.STEP, Map.of(compiler, versions)));
            }
        }
        written.addAll(new Matrix(options.matrix(), options.exclude()).cells());
        for (int place = 0; place < options.cells().size(); place++) {
            Map<String, Object> own = Options.byName(options.cells().get(place));
            Object title = own.get("name") == null ? place + 1 : Values.shown(own.get("name"));
            written.add(new WrittenCell(PipelineOptions.STEP + "'s cell " + title, own));
        }
        if (options.listed().isEmpty() && !writesCells()) {
            Map<String, Object> top = defaults.get(WrittenCell.NO_COMPILER);
            boolean pytest = top.get("pytest") != null && !Boolean.FALSE.equals(top.get("pytest"));
            boolean leases = OPTIONS.gives("gpus", arguments) || (pytest && top.get("opencl") == null);
            if (leases || top.get("opencl") != null) {
                written.add(new WrittenCell(PipelineOptions.STEP, leases ? Map.of("gpus", top.get("gpus")) : Map.of()));
            }
        }
        return written;
    }

    /** Whoever took the top level's versions for defaults would get cells that pass with no GPU. */
    private void refuseUnclear(WrittenCell.Bound cell) throws GpuCiException {
        if (!options.listed().isEmpty()
                && !cell.options().hasToolchain()
                && !cell.own().contains("gpus")) {
            String compiler = options.listed().get(0);
            throw new GpuCiException("The cell " + cell.options().name() + " has no toolchain, and the top-level "
                    + compiler + " makes cells of its own. Give it its " + compiler
                    + ", or gpus: 0 if it needs no GPU.");
        }
    }
}
