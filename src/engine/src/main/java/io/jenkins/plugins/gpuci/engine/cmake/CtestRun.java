package io.jenkins.plugins.gpuci.engine.cmake;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One call of {@code runCtest}: its command, and where that leaves its results. */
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
        // With a preset, ctest starts in the source folder and unless told twice moves to the preset's binaryDir.
        Words ctest = new Words("ctest", "--test-dir", presetName.isPresent() ? folder().toString() : options.build())
                .add(List.of("--output-on-failure", "--no-tests=error", "--output-junit", reportName()))
                .option("--preset", presetName.orElse(""))
                .option("--overwrite", presetName.isPresent() ? "BuildDirectory=" + folder() : "")
                .option(
                        "--build-config",
                        LibraryValues.given(options.buildType()).orElse(presetDecides ? "" : built.configuration()))
                .option("--label-regex", options.labels())
                .option("--label-exclude", options.excludeLabels())
                .option("--tests-regex", options.tests())
                .option("--exclude-regex", options.excludeTests())
                .option("--parallel", options.jobs())
                .option("--timeout", options.timeoutSeconds())
                .flag("--no-compress-output", checksMemory())
                .add(options.arguments());
        String directory = presetName.isPresent() ? site.unlessCurrent(source) : "";

        // Emptied first, so that an earlier run's results are never published.
        Map<Path, String> stale = new HashMap<>(Map.of(report(), ""));
        memcheckReport().ifPresent(file -> stale.put(file, ""));
        var command = new CmakePlan.Invocation("test", "Test " + options.name(), directory, ctest.list());
        return new CmakePlan(options.build(), List.of(command), Map.of(), stale);
    }

    /** A dot would make Jenkins split the name into a package and a class. */
    String suite() {
        return options.name().replaceAll("[^\\p{L}\\p{N} _+-]", "_");
    }

    String reportName() {
        return "ctest-" + suite().replaceAll("[^A-Za-z0-9_-]", "_") + ".xml";
    }

    Path report() {
        return folder().resolve(reportName());
    }

    /** Under a memory checker, ctest records defects in its dashboard's files only. */
    Optional<Path> memcheckReport() throws IOException {
        Path tag = folder().resolve("Testing/TAG");
        if (!checksMemory() || !Files.isRegularFile(tag)) {
            return Optional.empty();
        }
        return Files.readAllLines(tag).stream()
                .findFirst()
                .map(latest -> tag.resolveSibling(latest).resolve("DynamicAnalysis.xml"))
                .filter(file -> file.toFile().length() > 0);
    }

    private boolean checksMemory() {
        return options.arguments().stream().anyMatch(word -> word.matches("(?i).*mem(ory)?check"));
    }

    private Path folder() {
        return site.resolve(options.build());
    }
}
