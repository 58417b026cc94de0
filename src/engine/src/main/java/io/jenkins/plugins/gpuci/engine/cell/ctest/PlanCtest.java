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
import io.jenkins.plugins.gpuci.engine.cell.suite.CardShares;
import io.jenkins.plugins.gpuci.engine.cell.suite.Confinement;
import io.jenkins.plugins.gpuci.engine.cell.suite.LaunchRecords;
import io.jenkins.plugins.gpuci.engine.cell.suite.Sanitizer;
import io.jenkins.plugins.gpuci.engine.cell.suite.SuitePlan;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import io.jenkins.plugins.gpuci.engine.host.Folders;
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
public record PlanCtest(TestOptions options, boolean inCell, String sanitizerToolkit) implements Operation.OnAgent {
    @Override
    public SuitePlan perform(BuildSite site) throws IOException, InterruptedException {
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
        CardShares shares = CardShares.of(options, site);
        Optional<Sanitizer> sanitizer = Sanitizer.of(options, sanitizerToolkit, site.host());
        Confinement confinement = new Confinement(site, inCell);
        OwnMasks own = new OwnMasks(folder, preset.map(Preset::environment).orElse(Map.of()));
        Optional<WrappedSuite> suite = WrappedSuite.ifNeeded(files, shares, sanitizer, own, confinement);
        boolean wrapped = suite.isPresent();
        boolean elsewhere = wrapped || presetName.isPresent();
        Path tested = wrapped ? files.ownFolder() : folder;
        String log = elsewhere
                ? files.logs().whole().toString()
                : options.build() + "/"
                        + Folders.slashed(folder.relativize(files.logs().whole()));
        // With a preset, ctest starts in the source folder and unless told twice moves to the preset's binaryDir.
        Words ctest = new Words("ctest", "--test-dir", elsewhere ? tested.toString() : options.build())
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
                .option("--parallel", shares.parallel())
                .option(
                        "--resource-spec-file",
                        suite.flatMap(WrappedSuite::resourceFile)
                                .map(Path::toString)
                                .orElse(""))
                .option("--timeout", options.timeoutSeconds())
                .option("--repeat", options.testRetries() == 0 ? "" : "until-pass:" + (options.testRetries() + 1))
                .flag("--no-compress-output", options.checksMemory())
                .add(options.arguments());
        String directory = presetName.isPresent() ? site.unlessCurrent(source) : "";

        Map<Path, String> written = files.emptied();
        if (wrapped) {
            written.putAll(suite.get().files());
        }
        site.clear(LaunchRecords.folderIn(files.ownFolder()));
        site.write(written);
        if (built.dropsAssertions(cache) && inCell) {
            site.log()
                    .accept("The build type " + built.configuration()
                            + " defines NDEBUG, so assert() checks nothing. Say assertions: true to keep it.");
        }
        return new SuitePlan(
                new Invocation("test", "Test " + options.name(), ctest.list())
                        .in(directory)
                        .with(confinement.variables()),
                KeepTestLog.orderFor(files.logs()),
                sanitizer.filter(tool -> tool.isMissingAt(site)).isPresent(),
                SuitePlan.Begun.now(tested));
    }

    /** ctest writes only one log. */
    private boolean namesItsOwnLog(Optional<Preset> preset) {
        return options.arguments().stream().anyMatch(word -> word.matches("-O.*|--output-log.*"))
                || preset.flatMap(test -> test.text("output/outputLogFile")).isPresent();
    }
}
