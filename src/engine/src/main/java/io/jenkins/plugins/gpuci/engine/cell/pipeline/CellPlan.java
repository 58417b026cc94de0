package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.cell.cmake.ProjectOptions;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.cell.placement.PlacementOptions;
import io.jenkins.plugins.gpuci.engine.cell.suite.Sanitizer;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import io.jenkins.plugins.gpuci.engine.toolchain.model.HostCompiler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Where a cell of {@code gpuPipeline} builds and tests, and what its phases are given.
 *
 * @param cell every option, as the hooks get them
 * @param building what its first agent must be
 * @param testing what its second must be, or null if it has one agent
 * @param stash the name under which its files travel between the two, which no other cell has
 * @param runner of its tests, unless a hook runs them: {@code Ctest} or {@code Pytest}
 * @param compileOnly whether the Jenkinsfile itself turns its tests off
 */
public record CellPlan(
        Map<String, Object> cell,
        PlacementOptions building,
        PlacementOptions testing,
        String stash,
        ProjectOptions cmake,
        TestOptions suite,
        String runner,
        boolean compileOnly) {
    static CellPlan of(WrittenCell.Bound bound, boolean runsTests) throws GpuCiException {
        CellOptions cell = bound.options();
        if (Values.given(cell.hostCompiler()).isPresent()) {
            HostCompiler.parse(cell.hostCompiler());
        }
        Optional<String> sanitizer = Sanitizer.toolNamed(cell.ctest().sanitize());
        boolean leases = runsTests && bound.needsCards();
        boolean moves = leases && Values.given(cell.buildOn()).isPresent();
        TestOptions suite = Fields.with(
                cell.ctest(),
                Map.of(
                        "name", cell.name(),
                        "testsPerCard", leases ? cell.ctest().testsPerCard() : 0,
                        "arguments", cell.pytestArguments().orElse(List.of())));
        boolean assertions = Objects.requireNonNullElse(
                cell.cmake().assertions(),
                runsTests && Boolean.TRUE.equals(cell.build()) && cell.cmake().leavesTheBuildType());
        List<String> components = new ArrayList<>(cell.components());
        components.removeIf(name -> cell.hasPocl() && name.equals(CellOptions.POCL));
        if (sanitizer.isPresent() && runsTests) {
            components.add("compute-sanitizer");
        }

        Map<String, Object> seen = Fields.values(cell);
        seen.put("test", runsTests && cell.wantsTests() ? cell.test() : runsTests);

        seen.put("gpus", leases ? cell.gpus() : 0);
        seen.put("sanitize", sanitizer.isPresent() ? sanitizer.get() : false);
        seen.putAll(Map.of("assertions", assertions, "components", components, CellOptions.POCL, cell.hasPocl()));
        return new CellPlan(
                seen,
                leases && !moves ? withCards(cell) : withoutCards(bound),
                moves ? withCards(cell) : null,
                moves ? "gpu-ci-" + UUID.randomUUID() : null,
                Fields.with(
                        cell.cmake(),
                        Map.of("presetFolder", true, "lineInfo", sanitizer.isPresent(), "assertions", assertions)),
                suite,
                cell.pytestArguments().isPresent() ? "Pytest" : "Ctest",
                !cell.wantsTests());
    }

    /** Without its vendor's driver, OpenCL would pass on one that runs on the processor. */
    private static PlacementOptions withCards(CellOptions cell) throws GpuCiException {
        return demand(
                cell, cell.gpus(), cell.label(), cell.opencl() == null || cell.hasPocl() ? null : Trait.OPENCL.label());
    }

    /** Beside {@code buildOn}, a label describes the agent with the cards, unless a cell that needs none gave it. */
    private static PlacementOptions withoutCards(WrittenCell.Bound bound) throws GpuCiException {
        CellOptions cell = bound.options();
        boolean labelHolds = Values.given(cell.buildOn()).isEmpty()
                || (!bound.needsCards() && bound.own().contains("label"));
        return demand(cell, 0, cell.buildOn(), labelHolds ? cell.label() : null);
    }

    private static PlacementOptions demand(CellOptions cell, int gpus, String... labels) throws GpuCiException {
        PlacementOptions options = new PlacementOptions(
                cell.cuda(),
                cell.rocm(),
                new ArrayList<>(cell.hasCompiler() ? cell.architectures() : List.of()),
                gpus,
                new ArrayList<>(Stream.of(labels)
                        .flatMap(label -> Values.given(label).stream())
                        .toList()),
                null,
                false,
                false,
                false);
        // A cell that can never be placed fails here, before any other has started.
        options.demand();
        return options;
    }
}
