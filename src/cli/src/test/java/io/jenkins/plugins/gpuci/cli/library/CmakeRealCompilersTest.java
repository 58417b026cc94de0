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

    @Test
    void kernelsGetLineInformationAndHitTheCacheFromAnotherWorkspace() throws IOException {
        String log = cached(
                "conda-forge",
                """
                withCuda('12.1') {
                    Map options = [architectures: '80', buildType: 'Debug', targets: 'kernel']
                    String hasLines = 'grep -q nv_debug_line_sass build/src/CMakeFiles/kernel.dir/kernel.cu.o'
                    cmakeProject(options)
                    assert sh(script: hasLines, returnStatus: true) == 1
                    cmakeProject(options + [lineInfo: true])
                    node {
                        checkout scm
                        sh 'ccache --zero-stats'
                        cmakeProject(options + [lineInfo: true])
                        sh "ccache --print-stats; ${hasLines}"
                    }
                }""");
        assertThat(log).containsPattern("\\bcache_miss\\s0").containsPattern("direct_cache_hit\\s[1-9]");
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
    void noSettingOfCcacheAndNoEntryThatItMadeAloneGivesAWrongHit() throws IOException {
        String log = cached(
                "conda-forge",
                """
                writeFile(file: 'ccache.conf', text: 'direct_mode = false\\nrun_second_cpp = false\\ncompiler_check = none')
                withCuda('12.1') {
                    new gpuci.Engine().withVariables(new gpuci.Engine().ask('PrepareHook')) {
                        sh '''export CCACHE_CONFIGPATH=$PWD/ccache.conf
                            CCACHE_CPP2=1 CMAKE_CXX_COMPILER_LAUNCHER=ccache sh outcome.sh alone nvcc src/host.cu
                            for name in first again; do sh outcome.sh $name nvcc src/host.cu; done
                            echo '#define WORD "second"' > include/word.h
                            sh outcome.sh edited nvcc src/host.cu
                            grep -q second out.o'''
                    }
                }""");
        assertThat(log).containsSubsequence("<first compiled>", "<again hit>", "<edited compiled>");
    }

    @Test
    void nvccsVariablesAndWhatStandsBehindAWrapperAreInTheKey() throws IOException {
        String log = cached(
                "conda-forge",
                """
                String newer = withCuda('13') { env.CUDACXX }
                writeFile(file: 'wrapper', text: '#!/bin/sh\\nexec "${BEHIND:-nvcc}" -x cu "$@"')
                writeFile(file: 'host/g++', text: '#!/bin/sh\\nexec g++ $EXTRA "$@"')
                withCuda('12.1') {
                    new gpuci.Engine().withVariables(new gpuci.Engine().ask('PrepareHook')) {
                        sh '''chmod +x wrapper host/g++
                            try() { sh outcome.sh $1 ./wrapper -arch=sm_80 src/kernel.cu; }
                            try first; try again
                            NVCC_APPEND_FLAGS=-lineinfo try appended; grep -q nv_debug_line_sass out.o
                            BEHIND="%s" try toolkit
                            export NVCC_PREPEND_FLAGS=-ccbin=host/g++; try host
                            EXTRA=-frecord-gcc-switches try behind; grep -q GCC.command.line out.o'''.replace('%s', newer)
                    }
                }""");
        assertThat(log)
                .containsSubsequence(
                        "<again hit>",
                        "<appended compiled>",
                        "<toolkit compiled>",
                        "<host compiled>",
                        "<behind compiled>");
    }

    @Test
    void hipccsVariablesAreInTheKeyAndAnotherWorkspaceHits() throws IOException {
        String log = cached(
                "distro",
                """
                Closure compile = { String variables, String name ->
                    new gpuci.Engine().withVariables(new gpuci.Engine().ask('PrepareHook')) {
                        sh "${variables} sh outcome.sh ${name} hipcc --offload-arch=gfx90a -x hip src/host.cu"
                    }
                }
                withRocm('5.2') {
                    compile('', 'first')
                    node {
                        checkout scm
                        compile('', 'elsewhere')
                        compile('HIPCC_COMPILE_FLAGS_APPEND=-g', 'appended')
                        sh 'grep -q debug_info out.o'
                    }
                }""");
        assertThat(log).containsSubsequence("<first compiled>", "<elsewhere hit>", "<appended compiled>");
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
