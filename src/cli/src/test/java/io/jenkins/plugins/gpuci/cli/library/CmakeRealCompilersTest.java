package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With two real CUDA toolkits from conda-forge, and Debian's HIP. */
@Tag("toolchains")
class CmakeRealCompilersTest {
    @TempDir
    static Path store;

    @TempDir
    Path scratch;

    private LocalRun.Outcome run(String source, String steps) throws IOException {
        return CmakeSamples.in("assertions", steps, scratch)
                .hostEnv("GPU_CI_HOME", store.toString())
                .with("--source", source)
                .run();
    }

    private String cached(String source, String steps) throws IOException {
        var run = CmakeSamples.in("cached", steps, scratch)
                .hostEnv("GPU_CI_HOME", store.toString())
                .hostEnv("CCACHE_DIR", scratch.resolve("ccache").toString())
                .with("--source", source)
                .run();
        assertThat(run.result()).as(run.log()).isEqualTo("SUCCESS");
        return run.log();
    }

    @ParameterizedTest
    @CsvSource({"conda-forge, withCuda('12.1'), CUDA, 80", "distro, withRocm('5.2'), HIP, gfx90a"})
    void assertionsStayInKernels(String source, String toolchain, String language, String target) throws IOException {
        var run = run(
                source,
                "%s { cmakeProject(assertions: true, architectures: '%s', definitions: [LANGUAGES: '%s']) }"
                        .formatted(toolchain, target, language));
        assertThat(run.log()).contains("Building " + language + " object", "Result: SUCCESS");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            ''     | withRocm('5.2') { cmakeProject(architectures: 'gfx908 gfx90a'); %s }
            gfx906 | withRocm('5.2') { cmakeProject(architectures: 'gfx908 gfx90a'); %s }
            gfx906 | gpuPipeline(rocm: '5.2', architectures: 'gfx908 gfx90a', test: false, build: { sh 'hipcc -c kernel.cpp'; %s })
            """)
    void aHipccThatIsGivenNoTargetCompilesForTheArchitectures(String agents, String steps) throws IOException {
        String show = "sh 'echo Holds $(grep -raoh --include=kernel*.o amdhsa--gfx[0-9a-f]* | sort -u).'";
        var run = CmakeSamples.in("hipcc", steps.formatted(show), scratch)
                .hostEnv("HCC_AMDGPU_TARGET", agents)
                .hostEnv("GPU_CI_HOME", store.toString())
                .with("--source", "distro")
                .run();
        assertThat(run.log()).contains("Holds amdhsa--gfx908 amdhsa--gfx90a.", "Result: SUCCESS");
    }

    @Test
    void kernelsGetLineInformationAndHitTheCache() throws IOException {
        String log = cached(
                "conda-forge",
                """
                withCuda('12.1') {
                    Map options = [architectures: '80', buildType: 'Debug', targets: 'kernel']
                    String hasLines = 'grep -q nv_debug_line_sass build/src/CMakeFiles/kernel.dir/kernel.cu.o'
                    cmakeProject(options)
                    assert sh(script: hasLines, returnStatus: true) == 1
                    cmakeProject(options + [lineInfo: true])
                    sh 'rm -r build'
                    cmakeProject(options + [lineInfo: true])
                    sh hasLines
                }""");
        assertThat(log).containsOnlyOnce("Compiler cache: 1 hit, 0 misses.");
    }

    @Test
    void aTargetThatIsAddedBeforeItsLanguageAsInQudaIsCachedToo() throws IOException {
        String log = cached(
                "conda-forge",
                """
                writeFile(file: 'CMakeLists.txt', text: '''cmake_minimum_required(VERSION 3.21)
                    project(late CXX)
                    include_directories(include)
                    add_library(kernel OBJECT src/kernel.cu)
                    enable_language(CUDA)''')
                withCuda('12.1') { cmakeProject(architectures: '80') }""");
        assertThat(log).contains("Compiler cache: 0 hits, 1 miss.");
    }

    @Test
    void lineInformationGivesWayToDeviceDebugging() throws IOException {
        String log = cached(
                "conda-forge",
                """
                withCuda('12.1') {
                    cmakeProject(architectures: '80', targets: 'kernel', lineInfo: true,
                        definitions: [CMAKE_CUDA_FLAGS: '-G -Werror=all-warnings'])
                }""");
        assertThat(log).contains("Built target kernel").doesNotContain("overrides");
    }

    @Test
    void anEditThatOnlyTheHostsPassSeesIsCompiled() throws IOException {
        String log = cached(
                "conda-forge",
                """
                withCuda('12.1') {
                    cmakeProject(architectures: '80', targets: 'host')
                    sh 'build/src/host'
                    writeFile(file: 'include/word.h', text: '#define WORD "second"')
                    cmakeProject(architectures: '80', targets: 'host')
                    sh 'build/src/host'
                }""");
        assertThat(log).containsSubsequence("the host says first", "the host says second");
    }

    @Test
    void aProjectThatSendsCxxToNvccAsKokkosDoesGetsNoLauncherBesideItsOwn() throws IOException {
        String log = cached(
                "conda-forge",
                """
                writeFile(file: 'own', text: '#!/bin/sh\\necho "own launcher got ${1##*/}"; exec "$@"')
                writeFile(file: 'own.cmake', text: '''
                    if(CMAKE_CXX_COMPILER_LAUNCHER)
                      message(FATAL_ERROR "No launcher will do")
                    endif()
                    set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "sh ../../own")''')
                withCuda('12.1') {
                    cmakeProject(architectures: '80', targets: 'say', definitions: [CMAKE_PROJECT_INCLUDE: "${pwd()}/own.cmake"])
                    gpuCiCaches(compilers: true) {
                        new gpuci.Engine().withVariables(new gpuci.Engine().ask('PrepareHook')) {
                            sh 'cmake -B hook -DCMAKE_PROJECT_INCLUDE="$PWD/own.cmake" -DCMAKE_CUDA_ARCHITECTURES=80'
                        }
                    }
                    cmakeProject(architectures: '80', targets: 'say', build: 'usual')
                }""");
        assertThat(log).contains("own launcher got c++").containsOnlyOnce("Compiler cache: 0 hits, 1 miss.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"\"cacheVariables\": {\"CMAKE_CUDA_COMPILER\": \"OTHER\"}", "\"toolchainFile\": \"other.cmake\""
            })
    void aPresetThatNamesAnotherNvccFailsUnlessItIsOverridden(String setting) throws IOException {
        var run = run(
                "conda-forge",
                """
                String other = withCuda('13') { env.CUDACXX }
                writeFile(file: 'other.cmake', text: "set(CMAKE_CUDA_COMPILER ${other} CACHE FILEPATH \\"\\")")
                writeFile(file: 'CMakePresets.json', text: '{"version": 3, "configurePresets": [{"name": "p", %s}]}'.replace('OTHER', other))
                withCuda('12.1') {
                    cmakeProject(preset: 'p', assertions: true, architectures: '80', definitions: [LANGUAGES: 'CUDA', 'CMAKE_CUDA_COMPILER:FILEPATH': 'nvcc'])
                    echo 'overridden'
                    cmakeProject(preset: 'p', architectures: '80', definitions: [LANGUAGES: 'CUDA'])
                }"""
                        .formatted(setting));
        assertThat(run.log())
                .containsSubsequence("NVIDIA 12.1", "overridden", "NVIDIA 13.")
                .containsPattern(
                        "ERROR: CMake's CMAKE_CUDA_COMPILER is .*nvcc \\(13[.0-9]+\\), which is no part of CUDA 12.1");
    }
}
