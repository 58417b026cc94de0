package io.jenkins.plugins.gpuci.engine.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.HostCompiler;
import java.util.List;

/** Options that a cell cannot honour. To pass over one would let the build claim what it had not done. */
record CellConflicts(CellOptions cell) {
    private static final List<String> OF_COMPILERS = List.of("components", "architectures");
    private static final List<String> OF_CARDS = List.of("testsPerCard");
    private static final List<String> OF_CMAKE =
            List.of("preset", "buildPreset", "assertions", "generator", "targets", "install");
    private static final List<String> OF_CTEST =
            List.of("testPreset", "tests", "excludeTests", "testLabels", "excludeTestLabels", "testTimeout");

    void refuse() throws GpuCiException {
        boolean hasCompiler = CellOptions.COMPILERS.stream().anyMatch(cell.toolchains()::contains);
        refuseOwn(OF_COMPILERS, !hasCompiler, "it has neither cuda nor rocm");
        refuseOwn(OF_CARDS, !cell.needsCards(), "it leases no card");
        refuseOwn(OF_CMAKE, !Boolean.TRUE.equals(cell.values().get("build")), "its build replaces CMake");
        boolean ownTests = !(cell.values().get("test") instanceof Boolean);
        refuseOwn(OF_CTEST, ownTests, "its test replaces CTest");

        if (!cell.text("hostCompiler").isEmpty()) {
            refuse(
                    "hostCompiler",
                    !hasCompiler,
                    "it has neither cuda nor rocm. Give hostCompiler: [cuda: ..., rocm: ...],"
                            + " and set this cell's CC and CXX in its environment");
            HostCompiler.parse(cell.text("hostCompiler"));
        }
        if (!Boolean.FALSE.equals(cell.values().get("sanitize"))) {
            refuse(
                    "sanitize",
                    !cell.toolchains().contains("cuda"),
                    "compute-sanitizer checks CUDA programs only."
                            + " Give sanitize in the CUDA cells, or as sanitize: [cuda: ...]");
            refuse("sanitize", !cell.needsCards(), "it leases no card");
            refuse(
                    "sanitize",
                    ownTests,
                    "its test replaces CTest. Add the component compute-sanitizer, and call it there");
        }
    }

    /** A top-level option may be meant for the other cells. */
    private void refuseOwn(List<String> options, boolean conflicts, String reason) throws GpuCiException {
        for (String option : options) {
            Object own = cell.own().get(option);
            refuse(option, conflicts && own != null && !Boolean.FALSE.equals(own), reason);
        }
    }

    private void refuse(String option, boolean conflicts, String reason) throws GpuCiException {
        if (conflicts) {
            throw new GpuCiException("The cell " + cell.name() + " cannot use " + option + ": " + reason + ".");
        }
    }
}
