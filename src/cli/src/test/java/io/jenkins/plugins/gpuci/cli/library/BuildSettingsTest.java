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
    @Tag("toolchains")
    void anyBuildGetsTheSettingsThatAreNotSetAlready() throws IOException {
        assertThat(
                        log(
                                """
                withEnv(['CARGO_BUILD_JOBS=1', 'CMAKE_C_COMPILER_LAUNCHER=ccache', 'CMAKE_CXX_COMPILER_LAUNCHER=sccache']) {
                    new gpuci.Engine().withVariables(new gpuci.Engine().ask('PrepareHook', options: [jobs: 7])) {
                        sh 'echo "<$GPU_CI_JOBS $MAX_JOBS $CARGO_BUILD_JOBS $CMAKE_C_COMPILER_LAUNCHER $CMAKE_CXX_COMPILER_LAUNCHER>"'
                    }
                }"""))
                .containsPattern("<7 7 1 /.*@tmp/gpu-ci/ccache sccache>");
    }

    @ParameterizedTest
    @Tag("toolchains")
    @CsvSource({"Release, Unix Makefiles", "Debug, Ninja"})
    void anotherWorkspaceHitsTheCacheAndStillSeesAChange(String type, String generator) throws IOException {
        String log = log(
                """
                Map options = [buildType: '%s', generator: '%s', fresh: false]
                cmakeProject(options)
                node {
                    checkout scm
                    sh 'ccache --zero-stats'
                    cmakeProject(options)
                    sh 'ccache --print-stats'
                    writeFile(file: 'include/word.h', text: '#define WORD "second"')
                    cmakeProject(options)
                    sh 'build/src/say'
                }"""
                        .formatted(type, generator));
        assertThat(log).containsPattern("direct_cache_hit\\s[1-9]").containsPattern("\\bcache_miss\\s0");
        assertThat(log).contains("second from");
    }

    @Test
    @Tag("toolchains")
    void aHeaderThatNowComesFirstOnTheSearchPathIsCompiled() throws IOException {
        String log = log(
                """
                cmakeProject()
                writeFile(file: 'src/word.h', text: '#undef WORD\\n#define WORD "nearer"')
                sh 'rm -r build'
                cmakeProject()
                sh 'build/src/say'""");
        assertThat(log).contains("nearer from");
    }

    @ParameterizedTest
    @Tag("toolchains")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            g++                | int number;                      | hit
            g++                | asm(".incbin \\\\"code.cpp\\\\""); | compiled
            g++ -fmodules-ts   | int number;                      | compiled
            ./secretive        | int number;                      | compiled
            """)
    void whatCannotBeSeenWholeIsCompiledEachTime(String compiler, String code, String outcome) throws IOException {
        String log = log(
                """
                writeFile(file: 'code.cpp', text: '%s')
                writeFile(file: 'secretive', text: '#!/bin/sh\\nexec g++ "$@" 2>/dev/null')
                new gpuci.Engine().withVariables(new gpuci.Engine().ask('PrepareHook')) {
                    sh 'chmod +x secretive; for name in first again; do sh outcome.sh $name %s code.cpp; done'
                }"""
                        .formatted(code, compiler));
        assertThat(log).contains("<again " + outcome + ">");
    }
}
