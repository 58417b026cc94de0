package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CmakePresetsTest {
    @TempDir
    Path scratch;

    /** CMake itself, with nothing but the presets' names, is the reference. */
    @ParameterizedTest
    @CsvSource({
        "debug,   debug,         .,   false, Debug,   FAILURE",
        "debug,   debug,         src, true,  Debug,   FAILURE",
        "release, release,       src, false, Release, SUCCESS",
        "release, release,       .,   true,  Release, SUCCESS",
        "mine,    mine,          src, true,  Release, SUCCESS",
    })
    void aProjectPassesOrFailsAsUnderItsOwnPresets(
            String preset, String later, String source, boolean presetFolder, String configuration, String result)
            throws IOException {
        String named = later.equals(preset) ? "null" : "'" + later + "'";
        var run = CmakeSamples.below(
                        source,
                        "presets",
                        """
                dir('%1$s') {
                    int own = sh(returnStatus: true, script: '(cmake --preset %2$s && cmake --build --preset %3$s && ctest --preset %3$s) >/dev/null')
                    echo "alone: ${own == 0 ? 'SUCCESS' : 'FAILURE'}"
                    sh 'rm -rf out'
                }
                Map built = cmakeProject(source: '%1$s', preset: '%2$s', buildPreset: %4$s, presetFolder: %5$s)
                echo "in ${built.build}."
                runCtest(build: built.build, preset: %4$s)"""
                                .formatted(source, preset, later, named, presetFolder),
                        scratch)
                .run();
        String folder = presetFolder && !preset.equals("mine")
                ? Path.of(source, "out", preset).normalize().toString()
                : "build";
        assertThat(run.log())
                .containsSubsequence(
                        "alone: " + result,
                        "tool=from-the-toolchain-file",
                        "built " + configuration + " with mint for " + later,
                        "in " + folder + ".",
                        "Result: " + result);
        assertThat(run.tests()).contains("ctest / variable: PASSED").noneMatch(test -> test.contains("slow"));
    }

    @ParameterizedTest
    @Tag("toolchains")
    @CsvSource({"multi, ., false, Debug, FAILURE", "multi-release, src, true, Release, SUCCESS"})
    void soDoesOneWithNinjasSeveralConfigurations(
            String later, String source, boolean presetFolder, String configuration, String result) throws IOException {
        aProjectPassesOrFailsAsUnderItsOwnPresets("multi", later, source, presetFolder, configuration, result);
    }

    @Test
    void aPresetsBuildTypeReachesTheTestsWithoutATestPreset() throws IOException {
        var run = CmakeSamples.in("presets", "cmakeProject(preset: 'alone'); runCtest(tests: 'debug')", scratch)
                .run();
        assertThat(run.tests()).containsExactly("ctest / debug-only: FAILED");
    }

    @Test
    @Tag("toolchains")
    void theCallersBuildTypeWinsOverEveryPreset() throws IOException {
        var run = CmakeSamples.in("presets", "cmakeProject(preset: 'multi', buildType: 'Release'); runCtest()", scratch)
                .run();
        assertThat(run.log()).contains("built Release with", "Result: SUCCESS");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            cmakeProject(preset: 'debug', buildPreset: 'multi') | belongs to the preset 'multi', not to 'debug'
            cmakeProject(preset: 'debug', buildPreset: 'nope')  | No such build preset
            cmakeProject(preset: 'nope')                        | No such .*preset
            cmakeProject(buildPreset: 'debug')                  | needs a preset to go with the buildPreset
            writeFile(file: 'presets/base.json', text: '{]'); cmakeProject(preset: 'debug') | base.json is not JSON at line 1
            """)
    void aWrongPresetIsNamed(String steps, String message) throws IOException {
        assertThat(CmakeSamples.in("presets", steps, scratch).run().log()).containsPattern("ERROR: .*" + message);
    }
}
