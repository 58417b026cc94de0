package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With real CMake, Make, Ninja and ccache. */
class BuildSettingsTest {
    @TempDir
    Path scratch;

    private String log(String steps) throws IOException {
        LocalRun.Outcome run = CmakeSamples.in("cached", steps, scratch)
                .hostEnv("CCACHE_DIR", scratch.resolve("ccache").toString())
                .run();
        assertThat(run.result()).as(run.log()).isEqualTo("SUCCESS");
        return run.log();
    }

    private static List<String> all(String regex, String log) {
        return Pattern.compile(regex)
                .matcher(log)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    @Test
    void makeGetsTheNumberThatTheLogGives() throws IOException {
        String log = log(
                """
                Closure build = { Map options -> cmakeProject(options + [targets: 'jobs', fresh: false, ccache: false]) }
                build([:])
                withEnv(['MAKEFLAGS=-s -j 6']) { build([:]) }
                new gpuci.Engine().withVariables(new gpuci.Engine().ask('PrepareHook')) { build(preset: 'five') }
                build(preset: 'five', presetFolder: true)
                withEnv(['CMAKE_BUILD_PARALLEL_LEVEL=4']) { build(preset: 'five'); build(jobs: 3) }""");
        String fitting = all("with (\\d+) jobs?, as it has", log).get(0);
        assertThat(all("make got .*-j(\\d+)", log)).containsExactly(fitting, "6", "5", "5", "4", "3");
        assertThat(all("Building with (\\d+ jobs, as .*) says", log))
                .containsExactly(
                        "6 jobs, as MAKEFLAGS",
                        "5 jobs, as the build preset",
                        "5 jobs, as the build preset",
                        "4 jobs, as CMAKE_BUILD_PARALLEL_LEVEL",
                        "3 jobs, as the option jobs");
    }

    @Test
    void aProjectsOwnLimitOnJobsIsLiftedOnlyByTheOption() throws IOException {
        String log = log(
                """
                withEnv(['CARGO_BUILD_JOBS=1']) {
                    [[:], [jobs: 7]].each { Map options ->
                        new gpuci.Engine().withVariables(new gpuci.Engine().ask('PrepareHook', options: options)) {
                            sh 'echo "<$MAX_JOBS $CARGO_BUILD_JOBS>"'
                        }
                    }
                }""");
        assertThat(log).containsSubsequence("< 1>", "<7 1>");
    }

    @Test
    @Tag("toolchains")
    void aLauncherThatSomebodyChoseIsKeptUnlessItIsABareCcache() throws IOException {
        String log = log(
                """
                withEnv(['CMAKE_C_COMPILER_LAUNCHER=ccache', 'CMAKE_HIP_COMPILER_LAUNCHER=sccache']) {
                    gpuCiCaches(compilers: true) {
                        new gpuci.Engine().withVariables(new gpuci.Engine().ask('PrepareHook')) {
                            sh 'echo "<$CMAKE_C_COMPILER_LAUNCHER $CMAKE_HIP_COMPILER_LAUNCHER>"'
                        }
                    }
                }""");
        assertThat(log).containsPattern("</.*@tmp/gpu-ci/ccache sccache>");
    }

    @ParameterizedTest
    @Tag("toolchains")
    @CsvSource({"Release, Unix Makefiles", "Debug, Ninja"})
    void aProgramIsTheSameWithTheCacheAndWithout(String type, String generator) throws IOException {
        String log = log(
                """
                Map options = [buildType: '%s', generator: '%s']
                cmakeProject(options + [ccache: false])
                sh 'mv build/src/say plain'
                2.times {
                    sh 'rm -r build'
                    cmakeProject(options)
                    sh 'cmp plain build/src/say'
                }
                node {
                    checkout scm
                    cmakeProject(options)
                    sh 'build/src/say | grep -F "from $PWD/src/say.cpp"'
                }"""
                        .formatted(type, generator));
        assertThat(all("Compiler cache: (.*)\\.", log))
                .containsExactly("0 hits, 1 miss", "1 hit, 0 misses", "0 hits, 1 miss");
    }
}
