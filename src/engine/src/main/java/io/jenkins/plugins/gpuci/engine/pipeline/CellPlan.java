package io.jenkins.plugins.gpuci.engine.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.gpu.Trait;
import io.jenkins.plugins.gpuci.engine.placement.PlacementQuery;
import io.jenkins.plugins.gpuci.engine.toolchain.model.HostCompiler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where a cell builds and tests, and what its phases are given. */
record CellPlan(CellOptions cell, boolean runsTests) {
    /**
     * @return under {@code cell}, its options as the hooks get them; under {@code building}, what to ask of
     *     {@code gpuPlacement} for its first agent; and under {@code testing}, for its second, if it has one
     */
    Map<String, Object> toMap() throws GpuCiException {
        if (cell.sets("hostCompiler")) {
            HostCompiler.parse(cell.text("hostCompiler"));
        }
        boolean moves = leasesCards() && !cell.text("buildOn").isEmpty();
        Map<String, Object> plan = new LinkedHashMap<>();
        plan.put("name", cell.name());
        plan.put("cell", options());
        plan.put("building", leasesCards() && !moves ? withCards() : withoutCards());
        plan.put("testing", moves ? withCards() : null);
        return plan;
    }

    private boolean leasesCards() {
        return runsTests && cell.needsCards();
    }

    private Map<String, Object> options() {
        Map<String, Object> options = new LinkedHashMap<>(cell.values());
        // A hook may add to them, for this cell alone.
        options.put("definitions", new LinkedHashMap<>((Map<?, ?>) options.get("definitions")));
        options.put("compileOnly", !cell.wantsTests());
        if (!runsTests || !cell.wantsTests()) {
            options.put("test", runsTests);
        }
        if (!leasesCards()) {
            options.put("gpus", 0);
            options.put("testsPerCard", null);
        }
        if (cell.sets("sanitize") && runsTests) {
            List<Object> components = new ArrayList<>((List<?>) options.get("components"));
            components.add("compute-sanitizer");
            options.put("components", components);
        }
        return options;
    }

    /** Without its vendor's driver, OpenCL would pass on one that runs on the processor. */
    private Map<String, Object> withCards() throws GpuCiException {
        String driver = cell.toolchains().contains("opencl") ? Trait.OPENCL.label() : "";
        return demand(cell.values().get("gpus"), cell.text("label"), driver);
    }

    /** Beside {@code buildOn}, a label describes the agent with the cards, unless a cell that needs none gave it. */
    private Map<String, Object> withoutCards() throws GpuCiException {
        String builders = cell.text("buildOn");
        boolean labelHolds =
                builders.isEmpty() || (!cell.needsCards() && cell.own().containsKey("label"));
        return demand(0, builders, labelHolds ? cell.text("label") : "");
    }

    private Map<String, Object> demand(Object gpus, String... labels) throws GpuCiException {
        Map<String, Object> demand = new LinkedHashMap<>();
        demand.put("gpus", gpus);
        demand.put(
                "label",
                new ArrayList<>(
                        Stream.of(labels).filter(label -> !label.isEmpty()).toList()));
        CellOptions.COMPILERS.stream().filter(cell.toolchains()::contains).forEach(compiler -> {
            demand.put(compiler, cell.text(compiler));
            demand.put("architectures", cell.values().get("architectures"));
        });
        // A cell that can never be placed fails here, before any other has started.
        PlacementQuery.of(demand);
        return demand;
    }
}
