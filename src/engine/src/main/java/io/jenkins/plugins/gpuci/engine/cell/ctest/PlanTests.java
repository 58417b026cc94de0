package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.cell.cmake.BuiltAs;
import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakeCache;
import io.jenkins.plugins.gpuci.engine.cell.cmake.Preset;
import io.jenkins.plugins.gpuci.engine.cell.cmake.PresetFiles;
import io.jenkins.plugins.gpuci.engine.cell.cmake.Words;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Invocation;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Plans the command of one call of {@code runCtest}.
 *
 * @param sanitizerToolkit where the library installed compute-sanitizer because the enclosing CUDA has none, or null
 */
public record PlanTests(TestOptions options, String sanitizerToolkit) implements Operation.OnAgent {
    /**
     * @param files the folder of its log, for {@link KeepTestLog}
     * @param lacksSanitizer whether it must be planned again with a toolkit that has compute-sanitizer
     */
    public record TestPlan(Invocation command, String files, boolean lacksSanitizer) {}

    @Override
    public TestPlan perform(BuildSite site) throws IOException {
        Path folder = site.resolve(options.build());
        CtestFiles files = new CtestFiles(options, folder);
        CmakeCache cache = CmakeCache.in(folder);
        BuiltAs built = BuiltAs.in(folder, cache);
        Path source = site.resolve(built.source());
        Optional<String> named = Values.given(options.preset());
        PresetFiles presets = PresetFiles.in(source, site.host(), named.isPresent() || built.preset() != null);
        Optional<Preset> preset =
                named.isPresent() ? presets.named("test", named.get()) : presets.sameNamed("test", built.preset());
        Optional<String> presetName = named.or(() -> preset.map(Preset::name));

        boolean presetDecides = !built.overridesPresets()
                && preset.filter(test -> cache.isSingleConfiguration()
                                || test.text("configuration").isPresent())
                        .isPresent();
        TestLaunch launch = TestLaunch.of(options, sanitizerToolkit, site.host(), folder, files.ownFolder());
        boolean wrapped = launch.suite().isPresent();
        boolean elsewhere = wrapped || presetName.isPresent();
        String tested = (wrapped ? files.ownFolder() : folder).toString();
        String log = elsewhere
                ? files.logs().whole().toString()
                : options.build() + "/"
                        + Folders.slashed(folder.relativize(files.logs().whole()));
        // With a preset, ctest starts in the source folder and unless told twice moves to the preset's binaryDir.
        Words ctest = new Words("ctest", "--test-dir", elsewhere ? tested : options.build())
                .add(List.of("--output-on-failure", "--no-tests=error"))
                .option("--output-junit", wrapped ? files.report().toString() : files.reportName())
                .option("--output-log", namesItsOwnLog(preset) ? "" : log)
                .option("--preset", presetName.orElse(""))
                .option("--overwrite", elsewhere ? "BuildDirectory=" + tested : "")
                .option(
                        "--build-config",
                        Values.given(options.buildType()).orElse(presetDecides ? "" : built.configuration()))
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

        Map<Path, String> written = files.emptied();
        if (wrapped) {
            written.putAll(launch.suite().get().files());
        }
        site.write(written);
        boolean lacksSanitizer = !site.dryRun()
                && launch.suite()
                        .flatMap(WrappedSuite::sanitizer)
                        .filter(tool -> !new File(tool.program()).exists())
                        .isPresent();
        Invocation command = new Invocation("test", "Test " + options.name(), ctest.list()).in(directory);
        return new TestPlan(command, files.ownFolder().toString(), lacksSanitizer);
    }

    /** ctest writes only one log. */
    private boolean namesItsOwnLog(Optional<Preset> preset) {
        return options.arguments().stream().anyMatch(word -> word.matches("-O.*|--output-log.*"))
                || preset.flatMap(test -> test.text("output/outputLogFile")).isPresent();
    }
}
