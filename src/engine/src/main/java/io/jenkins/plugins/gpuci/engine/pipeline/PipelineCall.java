package io.jenkins.plugins.gpuci.engine.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One call of {@code gpuPipeline}. What it returns are plain maps and lists, which a Pipeline can save. */
public final class PipelineCall {
    public static final String STEP = "gpuCiPipeline";

    private final Object arguments;
    private final Map<String, Object> options;

    /** The toolchains whose versions are a top-level option. */
    private final List<String> listed;

    private PipelineCall(Object arguments) throws GpuCiException {
        this.arguments = arguments;
        this.options = PipelineOptions.ofTheCall().readFor(CellOptions.NO_COMPILER, arguments);
        this.listed = CellOptions.COMPILERS.stream()
                .filter(toolchain -> !List.of().equals(options.get(toolchain)))
                .toList();
    }

    /**
     * @param arguments all that {@code gpuPipeline} was called with
     * @param parameters null to ask what the job must offer; or their values, to ask what this build must run
     */
    public static Map<String, Object> answer(Object arguments, Map<?, ?> parameters) throws GpuCiException {
        PipelineCall call = new PipelineCall(arguments);
        return new LinkedHashMap<>(parameters == null ? call.job() : call.build(new PipelineParameters(parameters)));
    }

    private Map<String, Object> job() throws GpuCiException {
        List<CellOptions> cells = cells(new PipelineParameters(Map.of()));
        if (cells.isEmpty()) {
            throw new GpuCiException(PipelineOptions.STEP
                    + " needs a toolchain, such as cuda: ['12.1', '13'] or rocm: '6.0.2', or cells.");
        }
        CellConflicts.refuseAmong(cells);
        List<Map<String, Object>> offered = new ArrayList<>();
        for (String toolchain : listed) {
            offered.addAll(PipelineParameters.offeredFor(
                    toolchain, PipelineOptions.ofTheCall().readFor(toolchain, arguments)));
        }
        if (options.get("cells") != null) {
            offered.add(PipelineParameters.offerOfCells(namesOf(cells)));
        }
        offered.add(PipelineParameters.offerOfTests(cells.stream().anyMatch(CellOptions::wantsTests)));
        return Map.of("parameters", offered, "jobProperties", options.get("properties"));
    }

    private Map<String, Object> build(PipelineParameters parameters) throws GpuCiException {
        List<CellOptions> cells = cells(parameters);
        List<String> chosen = parameters.chosenOf(namesOf(cells));
        boolean anyWantsTests = cells.stream().anyMatch(CellOptions::wantsTests);
        boolean runTests = parameters.runTests(anyWantsTests);
        List<Map<String, Object>> plans = new ArrayList<>();
        for (CellOptions cell : cells) {
            if (chosen.contains(cell.name())) {
                // Where the Jenkinsfile turns off every cell's tests, the parameter turns them all on.
                plans.add(new CellPlan(cell, runTests && (cell.wantsTests() || !anyWantsTests)).toMap());
            }
        }
        Map<String, Object> build = new LinkedHashMap<>(Map.of("cells", plans, "failFast", options.get("failFast")));
        build.put("maxParallel", options.get("maxParallel"));
        return build;
    }

    private List<CellOptions> cells(PipelineParameters parameters) throws GpuCiException {
        List<CellOptions> cells = new ArrayList<>();
        for (String toolchain : listed) {
            Map<String, Object> defaults = defaults(toolchain, parameters);
            if (!List.of().equals(defaults.get(toolchain))) {
                cells.addAll(
                        CellOptions.of(PipelineOptions.STEP, Map.of(toolchain, defaults.get(toolchain)), defaults));
            }
        }
        List<?> written = options.get("cells") instanceof List<?> list ? list : List.of();
        for (int place = 0; place < written.size(); place++) {
            Map<?, ?> own = (Map<?, ?>) written.get(place);
            String cell = PipelineOptions.STEP + "'s cell "
                    + (own.get("name") == null ? place + 1 : "'" + own.get("name") + "'");
            cells.addAll(CellOptions.of(cell, own, defaults(CellOptions.compilerOf(cell, own), parameters)));
        }
        if (listed.isEmpty() && written.isEmpty() && options.get("opencl") != null) {
            cells.addAll(CellOptions.of(PipelineOptions.STEP, Map.of(), options));
        }
        refuseUnclear(cells);
        return cells;
    }

    /** Whoever took the top level's versions for defaults would get cells that pass with no GPU. */
    private void refuseUnclear(List<CellOptions> cells) throws GpuCiException {
        for (CellOptions cell : cells) {
            if (!listed.isEmpty() && cell.toolchains().isEmpty() && !cell.saysHowManyCards()) {
                throw new GpuCiException("The cell " + cell.name() + " has no toolchain, and the top-level "
                        + listed.get(0) + " makes cells of its own. Give it its " + listed.get(0)
                        + ", or gpus: 0 if it needs no GPU.");
            }
        }
    }

    private Map<String, Object> defaults(String toolchain, PipelineParameters parameters) throws GpuCiException {
        Map<String, Object> defaults = PipelineOptions.ofTheCall().readFor(toolchain, arguments);
        parameters.applyTo(toolchain, defaults);
        return defaults;
    }

    private static List<String> namesOf(List<CellOptions> cells) throws GpuCiException {
        Set<String> taken = new HashSet<>();
        for (CellOptions cell : cells) {
            if (!taken.add(cell.name())) {
                throw new GpuCiException(PipelineOptions.STEP + " has two cells named '" + cell.name()
                        + "'. Give each a name of its own.");
            }
        }
        return cells.stream().map(CellOptions::name).toList();
    }
}
