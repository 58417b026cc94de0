package io.jenkins.plugins.gpuci.engine.cmake;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.ctest.WrappedSuite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One call of {@code runCtest}, and its command. */
record CtestRun(TestOptions options, BuildSite site) {
    static CtestRun of(Map<?, ?> given, BuildSite site) throws GpuCiException {
        return new CtestRun(LibraryValues.read(given, TestOptions.class), site);
    }

    CmakePlan plan() throws IOException {
        CmakeCache cache = CmakeCache.in(folder());
        BuiltAs built = BuiltAs.in(folder(), cache);
        Path source = site.resolve(built.source());
        Optional<String> named = LibraryValues.given(options.preset());
        PresetFiles presets = PresetFiles.in(source, site.host(), named.isPresent() || built.preset() != null);
        Optional<Preset> preset =
                named.isPresent() ? presets.named("test", named.get()) : presets.sameNamed("test", built.preset());
        Optional<String> presetName = named.or(() -> preset.map(Preset::name));

        boolean presetDecides = !built.overridesPresets()
                && preset.filter(test -> cache.isSingleConfiguration()
                                || test.text("configuration").isPresent())
                        .isPresent();
        TestLaunch launch = launch();
        boolean wrapped = launch.suite().isPresent();
        boolean elsewhere = wrapped || presetName.isPresent();
        String tested = (wrapped ? files().ownFolder() : folder()).toString();
        String log = elsewhere
                ? files().log().toString()
                : options.build() + "/" + Preset.slashed(folder().relativize(files().log()));
        // With a preset, ctest starts in the source folder and unless told twice moves to the preset's binaryDir.
        Words ctest = new Words("ctest", "--test-dir", elsewhere ? tested : options.build())
                .add(List.of("--output-on-failure", "--no-tests=error"))
                .option("--output-junit", wrapped ? files().report().toString() : files().reportName())
                .option("--output-log", namesItsOwnLog(preset) ? "" : log)
                .option("--preset", presetName.orElse(""))
                .option("--overwrite", elsewhere ? "BuildDirectory=" + tested : "")
                .option(
                        "--build-config",
                        LibraryValues.given(options.buildType()).orElse(presetDecides ? "" : built.configuration()))
                .option("--label-regex", options.labels())
                .option("--label-exclude", options.excludeLabels())
                .option("--tests-regex", options.tests())
                .option("--exclude-regex", options.excludeTests())
                .option("--parallel", launch.parallel())
                .option(
                        "--resource-spec-file",
                        launch.suite()
                                .flatMap(WrappedSuite::resourceFile)
                                .map(Path::toString)
                                .orElse(""))
                .option("--timeout", options.timeoutSeconds())
                .flag("--no-compress-output", options.checksMemory())
                .add(options.arguments());
        String directory = presetName.isPresent() ? site.unlessCurrent(source) : "";

        Map<Path, String> written = files().emptied();
        if (wrapped) {
            written.putAll(launch.suite().get().files());
        }
        var command = new CmakePlan.Invocation("test", "Test " + options.name(), directory, ctest.list());
        return new CmakePlan(options.build(), List.of(command), Map.of(), written);
    }

    CtestFiles files() {
        return new CtestFiles(options, folder());
    }

    TestLaunch launch() throws GpuCiException {
        return TestLaunch.of(options, site.host(), folder(), files().ownFolder());
    }

    /** ctest writes only one log. */
    private boolean namesItsOwnLog(Optional<Preset> preset) {
        return options.arguments().stream().anyMatch(word -> word.matches("-O.*|--output-log.*"))
                || preset.flatMap(test -> test.text("output/outputLogFile")).isPresent();
    }

    private Path folder() {
        return site.resolve(options.build());
    }
}
