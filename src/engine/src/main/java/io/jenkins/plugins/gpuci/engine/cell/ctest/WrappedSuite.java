package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.suite.CardShares;
import io.jenkins.plugins.gpuci.engine.cell.suite.Confinement;
import io.jenkins.plugins.gpuci.engine.cell.suite.LeaseMasks;
import io.jenkins.plugins.gpuci.engine.cell.suite.Sanitizer;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestLauncher;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A folder in which CTest finds a build folder's tests, each started through a launcher. The project's files are only read.
 *
 * @param cardsOfEachTest how many a test needs that does not say so itself
 */
record WrappedSuite(Path build, TestLauncher launcher, CardShares shares, int cardsOfEachTest) {
    private static final List<String> SCRIPTS = List.of("suite.cmake", "slots.cmake", "discover.cmake");

    /** CTest reads these only in the folder that it is given. */
    private static final List<String> CTEST_SETTINGS =
            List.of("CTestCustom.cmake", "CTestCustom.ctest", "CTestConfiguration.ini", "DartConfiguration.tcl");

    /** Empty if CTest can start the tests as they are. */
    static Optional<WrappedSuite> ifNeeded(
            CtestFiles files, CardShares shares, Optional<Sanitizer> sanitizer, OwnMasks own, Confinement confinement)
            throws IOException {
        TestOptions options = files.options();
        boolean windows = confinement.site().host().os() == Os.WINDOWS;
        boolean sharing = shares.masks().isPresent();
        if (sharing && windows) {
            throw new GpuCiException(
                    "testsPerCard starts each test through /bin/sh, and so cannot be used on Windows.");
        }
        if ((sharing || sanitizer.isPresent()) && options.checksMemory()) {
            throw new GpuCiException((sanitizer.isPresent() ? "sanitize" : "testsPerCard")
                    + " cannot be used with -T memcheck, which would check its launcher.");
        }
        if (sharing && options.arguments().stream().anyMatch(word -> word.startsWith("--resource-spec-file"))) {
            throw new GpuCiException(
                    "testsPerCard describes the leased cards to CTest. Give either it or --resource-spec-file.");
        }
        Optional<LeaseMasks> masks =
                sharing || windows || options.checksMemory() || !own.exist() ? shares.masks() : confinement.masks();
        if (masks.isEmpty() && sanitizer.isEmpty()) {
            return Optional.empty();
        }
        TestLauncher launcher = new TestLauncher(files.ownFolder(), masks, sharing, sanitizer);
        return Optional.of(new WrappedSuite(files.build(), launcher, shares, own.cardsOfPreset()));
    }

    Map<Path, String> files() throws IOException {
        Path folder = launcher.folder();
        Map<Path, String> files = launcher.files();
        for (String name : SCRIPTS) {
            files.put(folder.resolve(name), Texts.resource(WrappedSuite.class, name));
        }
        for (String name : CTEST_SETTINGS) {
            if (Files.isRegularFile(build.resolve(name)) || Files.exists(folder.resolve(name))) {
                files.put(folder.resolve(name), Texts.in(build.resolve(name)));
            }
        }
        files.put(folder.resolve("CTestTestfile.cmake"), testFile());
        return files;
    }

    /** Written as CTest reads the tests. Named on its command line, it wins over the project's and a preset's. */
    Optional<Path> resourceFile() {
        return shares.masks().map(shared -> launcher.folder().resolve("resources.json"));
    }

    private String testFile() {
        return String.join(
                "\n",
                "set(gpu_ci_folder " + forCmake(launcher.folder()) + ")",
                "set(gpu_ci_build " + forCmake(build) + ")",
                "set(gpu_ci_cards " + shares.masks().map(LeaseMasks::cards).orElse(0) + ")",
                "set(gpu_ci_tests_per_card " + shares.perCard() + ")",
                "set(gpu_ci_cards_of_each_test " + cardsOfEachTest + ")",
                "set(gpu_ci_any_mask \"" + OwnMasks.ANY + "\")",
                "include(\"${gpu_ci_folder}/suite.cmake\")",
                "subdirs(\"${gpu_ci_build}\")",
                launcher.shares() ? "gpu_ci_share_cards()\n" : "");
    }

    private static String forCmake(Path path) {
        return '"' + path.toString().replaceAll("[\\\\\"$]", "\\\\$0") + '"';
    }
}
