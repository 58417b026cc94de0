package io.jenkins.plugins.gpuci.engine.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.List;
import java.util.function.Predicate;

/** Options that a cell cannot honour. To pass over one would let the build claim what it had not done. */
final class CellConflicts {
    /** @param mayBeForOthers whether a cell may pass over such an option of the top level, if another cell uses it */
    private record Conflict(
            List<String> options, Predicate<CellOptions> arises, boolean mayBeForOthers, String reason) {}

    private static final Predicate<CellOptions> NO_COMPILER =
            cell -> CellOptions.COMPILERS.stream().noneMatch(cell.toolchains()::contains);
    private static final Predicate<CellOptions> NO_CARD = cell -> !cell.needsCards();
    private static final Predicate<CellOptions> NO_CTEST =
            cell -> !(cell.values().get("test") instanceof Boolean);

    private static final List<Conflict> ALL = List.of(
            new Conflict(List.of("components", "architectures"), NO_COMPILER, true, "it has neither cuda nor rocm"),
            new Conflict(List.of("testsPerCard"), NO_CARD, true, "it leases no card"),
            new Conflict(
                    List.of("preset", "buildPreset", "assertions", "generator", "targets", "install"),
                    cell -> !Boolean.TRUE.equals(cell.values().get("build")),
                    true,
                    "its build replaces CMake"),
            new Conflict(
                    List.of("testPreset", "tests", "excludeTests", "testLabels", "excludeTestLabels", "testTimeout"),
                    NO_CTEST,
                    true,
                    "its test replaces CTest"),
            new Conflict(
                    List.of("hostCompiler"),
                    NO_COMPILER,
                    false,
                    "it has neither cuda nor rocm. Give hostCompiler: [cuda: ..., rocm: ...],"
                            + " and set this cell's CC and CXX in its environment"),
            new Conflict(
                    List.of("sanitize"),
                    cell -> !cell.toolchains().contains("cuda"),
                    false,
                    "compute-sanitizer checks CUDA programs only. Give sanitize in the CUDA cells, or as sanitize: [cuda: ...]"),
            new Conflict(List.of("sanitize"), NO_CARD, false, "it leases no card"),
            new Conflict(
                    List.of("sanitize"),
                    NO_CTEST,
                    false,
                    "its test replaces CTest. Add the component compute-sanitizer, and call it there"));

    private CellConflicts() {}

    /** @param cells all that the Jenkinsfile names, whichever of them this build runs */
    static void refuseAmong(List<CellOptions> cells) throws GpuCiException {
        for (Conflict conflict : ALL) {
            boolean othersUseIt = conflict.mayBeForOthers() && !cells.stream().allMatch(conflict.arises());
            for (CellOptions cell : cells.stream().filter(conflict.arises()).toList()) {
                for (String option : conflict.options()) {
                    if (cell.sets(option) && (cell.own().containsKey(option) || !othersUseIt)) {
                        throw new GpuCiException(
                                "The cell " + cell.name() + " cannot use " + option + ": " + conflict.reason() + ".");
                    }
                }
            }
        }
    }
}
