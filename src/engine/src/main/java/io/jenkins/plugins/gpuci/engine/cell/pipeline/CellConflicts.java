package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.cmake.ProjectOptions;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Options that a cell cannot honour. To pass over one would let the build claim what it had not done. */
final class CellConflicts {
    /** @param mayBeForOthers whether a cell may pass over such an option of the top level, if another cell uses it */
    private record Conflict(
            Collection<String> options, Predicate<WrittenCell.Bound> arises, boolean mayBeForOthers, String reason) {}

    /** Those of CMake's that a hook can honour too. */
    private static final Set<String> FOR_ANY_BUILD = Set.of("source", "definitions", "buildType", "jobs", "ccache");

    private static final Predicate<WrittenCell.Bound> NO_COMPILER =
            cell -> !cell.options().hasCompiler();
    private static final Predicate<WrittenCell.Bound> NO_CARD = cell -> !cell.needsCards();
    private static final Predicate<WrittenCell.Bound> NO_CTEST =
            cell -> Values.isClosure(cell.options().test());
    private static final List<Conflict> ALL = List.of(
            new Conflict(List.of("architectures"), NO_COMPILER, true, "it has neither cuda nor rocm"),
            new Conflict(
                    List.of("components"),
                    NO_COMPILER.and(cell -> !cell.options().hasPocl()
                            || cell.options().components().size() > 1),
                    true,
                    "it has neither cuda nor rocm"),
            new Conflict(
                    List.of("hostCompiler"),
                    NO_COMPILER,
                    false,
                    "it has neither cuda nor rocm. Give hostCompiler: [cuda: ..., rocm: ...],"
                            + " and set this cell's CC and CXX in its environment"),
            new Conflict(
                    Fields.lentBy(ProjectOptions.class).keySet().stream()
                            .filter(name -> !FOR_ANY_BUILD.contains(name))
                            .toList(),
                    cell -> !Boolean.TRUE.equals(cell.options().build()),
                    true,
                    "its build replaces CMake"),
            new Conflict(
                    List.of("sanitize"),
                    cell -> cell.options().cuda() == null,
                    false,
                    "compute-sanitizer comes with CUDA, and the cell names none. Give sanitize in the CUDA cells, or as sanitize: [cuda: ...]"),
            new Conflict(
                    List.of("leaveBehind"),
                    cell -> Values.given(cell.options().buildOn()).isEmpty(),
                    true,
                    "without buildOn, nothing travels"),
            new Conflict(List.of("sanitize"), NO_CARD, false, "it leases no card"),
            new Conflict(
                    List.of("sanitize"),
                    NO_CTEST,
                    false,
                    "its test replaces CTest. Add the component compute-sanitizer, and call it there"),
            new Conflict(List.of("testsPerCard"), NO_CARD, true, "it leases no card"),
            new Conflict(Fields.lentBy(TestOptions.class).keySet(), NO_CTEST, true, "its test replaces CTest"),
            new Conflict(
                    List.of("pytest"),
                    NO_CTEST.and(cell -> !Boolean.FALSE.equals(cell.options().pytest())),
                    true,
                    "its test replaces pytest"),
            new Conflict(
                    List.of("testPreset", "tests", "excludeTests", "testLabels", "excludeTestLabels"),
                    cell -> cell.options().pytestArguments().isPresent(),
                    true,
                    "that is CTest's. Give pytest its own arguments, such as -k or -m"));

    private CellConflicts() {}

    /** @param cells all that the Jenkinsfile names, whichever of them this build runs */
    static void refuseAmong(List<WrittenCell.Bound> cells) throws GpuCiException {
        for (WrittenCell.Bound cell : cells) {
            Map<String, Object> given = Fields.given(cell.options());
            given.values().removeIf(""::equals);
            for (Conflict conflict : ALL) {
                for (String option : conflict.options()) {
                    if (given.containsKey(option)
                            && conflict.arises().test(cell)
                            && (!conflict.mayBeForOthers() || cell.own().contains(option) || noneUses(option, cells))) {
                        throw new GpuCiException("The cell " + cell.options().name() + " cannot use " + option + ": "
                                + conflict.reason() + ".");
                    }
                }
            }
        }
    }

    private static boolean noneUses(String option, List<WrittenCell.Bound> cells) {
        return cells.stream().allMatch(cell -> ALL.stream()
                .anyMatch(conflict ->
                        conflict.options().contains(option) && conflict.arises().test(cell)));
    }
}
