package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CmakeStepsTest {
    @TempDir
    Path scratch;

    private LocalRun inProject(String steps) throws IOException {
        return CmakeSamples.in("ctest-statuses", steps, scratch);
    }

    @Test
    void optionsBecomeTheseCommands() throws IOException {
        var run = inProject(
                        """
                withEnv(['GPU_CI_ARCHITECTURES=80;90']) { cmakeProject(ccache: false, fresh: false) }
                cmakeProject(source: 's', build: 'b', buildType: 'Debug', generator: 'Ninja', architectures: 'sm_80 gfx90a',
                    definitions: [A: true, B: false, 'C:PATH': ['x', 'y'], GPU_TARGETS: null], arguments: ['--log-level=VERBOSE'],
                    jobs: 4, targets: 'lib, app', install: 'out', ccache: false)""")
                .dryRun(Os.LINUX)
                .run();
        assertThat(run.commands())
                .containsExactly(
                        "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release '-DCMAKE_CUDA_ARCHITECTURES=80;90' -C build/gpu-ci/defaults.cmake",
                        "cmake --build build --config Release",
                        "cmake -S s -B b -G Ninja -DCMAKE_BUILD_TYPE=Debug '-DCMAKE_INSTALL_PREFIX=$WORKSPACE/out'"
                                + " -DCMAKE_CUDA_ARCHITECTURES=80 -DCMAKE_HIP_ARCHITECTURES=gfx90a -DA=ON -DB=OFF '-DC:PATH=x;y' --log-level=VERBOSE -C b/gpu-ci/defaults.cmake",
                        "cmake --build b --config Debug --parallel 4 --target lib app",
                        "cmake --install b --config Debug");
    }

    @Test
    void aSecondConfigurationForgetsTheFirstAndAPresetKeepsItsBuildType() throws IOException {
        var run = inProject(
                        """
                cmakeProject(definitions: [GREETING: 'a "b" $c'], install: 'out', ccache: false)
                assert fileExists('out/share/CMakeLists.txt')
                cmakeProject(preset: 'dev')""")
                .machine(new FakeGpuMachine(scratch.resolve("machine"))
                        .program("ccache", "#!/bin/sh\necho ccache version 4.14"));
        Files.writeString(
                scratch.resolve("project/CMakePresets.json"),
                """
                {"version": 3, "configurePresets": [{"name": "dev", "binaryDir": "elsewhere", "cacheVariables": {"CMAKE_BUILD_TYPE": "Debug"}}]}""");
        assertThat(run.run().log())
                .containsSubsequence(
                        "greeting=a \"b\" $c type=Release launcher=.",
                        "greeting= type=Debug launcher=/",
                        "@tmp/gpu-ci/ccache.",
                        "Result: SUCCESS");
    }

    @Test
    void everyKindOfTestResultIsPublishedAsWhatItIs() throws IOException {
        var run = inProject("cmakeProject(); runCtest(name: 'cuda-12.1')").run();
        assertThat(run.tests())
                .containsExactly(
                        "cuda-12_1 / passes: PASSED",
                        "cuda-12_1 / skips: SKIPPED",
                        "cuda-12_1 / disabled: SKIPPED",
                        "cuda-12_1 / fails: FAILED",
                        "cuda-12_1 / missing: FAILED");
        assertThat(run.log())
                .contains(
                        "Tests: 1 passed, 2 failed, 2 skipped",
                        "ERROR: Tests failed in cuda-12.1: 2 of 5 (fails, missing).",
                        "Result: FAILURE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tests: 'none'", "arguments: ['--preset', 'none']"})
    void runningNoTestFailsAndPublishesNothingStale(String options) throws IOException {
        var run = inProject("cmakeProject(); runCtest(tests: 'passes'); runCtest(" + options + ")")
                .run();
        assertThat(run.tests()).containsExactly("ctest / passes: PASSED");
        assertThat(run.log()).contains("ERROR: ctest ran no test in build");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            withGpu { runCtest(tests: 'skips') }                    | UNSTABLE
            withGpu { runCtest(tests: 'skips$', arguments: ['-N']) } | UNSTABLE
            withGpu { runCtest(excludeTests: '^[fm]') }             | SUCCESS
            runCtest(tests: 'skips')                                | SUCCESS
            runCtest(tests: 'x', arguments: ['--no-tests=ignore'])  | SUCCESS
            """)
    void aCardOnWhichNoTestRanMakesTheBuildUnstable(String steps, String result) throws IOException {
        var run = inProject("cmakeProject(); " + steps).machine(oneCard()).run();
        assertThat(run.result()).as(run.log()).isEqualTo(result);
    }

    @Test
    void aDefectThatTheMemoryCheckerFindsFailsItsTest() throws IOException {
        var run = CmakeSamples.in(
                        "memcheck",
                        """
                cmakeProject()
                catchError { runCtest(name: 'all', arguments: ['-T', 'memcheck']) }
                assert readFile('build/ctest-all.xml').contains('heap-buffer-overflow')
                runCtest(name: 'some', tests: 'clean', arguments: ['-T', 'MemCheck'])""",
                        scratch)
                .run();
        assertThat(run.tests())
                .as(run.log())
                .containsExactly("all / clean: PASSED", "all / overruns: FAILED", "some / clean: PASSED");
        assertThat(run.log()).contains("ERROR: Tests failed in all: 1 of 2 (overruns).", "Result: FAILURE");
    }

    @Test
    void testsAreDiscoveredInTheLease() throws IOException {
        var run = CmakeSamples.in("discovery", "cmakeProject(); withGpu { runCtest() }", scratch)
                .machine(oneCard())
                .run();
        assertThat(run.tests()).as(run.log()).containsExactly("ctest / Kernel.adds: PASSED");
    }

    @Test
    void assertionsStayInWhereverTheProjectDefinesNdebugAndItsOwnHookStillRuns() throws IOException {
        var run = CmakeSamples.in(
                        "assertions",
                        """
                writeFile(file: 'hook.cmake', text: 'set(HOOK ran)')
                cmakeProject(assertions: true, definitions: [LANGUAGES: 'CXX', CMAKE_PROJECT_INCLUDE_BEFORE: "${pwd()}/hook.cmake"])
                echo 'compiled with assertions'
                cmakeProject(fresh: false, targets: 'top')""",
                        scratch)
                .run();
        assertThat(run.log())
                .containsSubsequence("hook=ran.", "compiled with assertions", "Result: FAILURE")
                .containsPattern("ERROR: .*checked.c:2:2: error: #error assertions are off");
    }

    @Test
    void assertionsThatCannotBeKeptFailTheBuild() throws IOException {
        var run = inProject(
                        """
                writeFile(file: 'CMakeLists.txt', text: 'set(CMAKE_PROJECT_INCLUDE_BEFORE /dev/null)\\nproject(p NONE)')
                cmakeProject(assertions: true)""")
                .run();
        assertThat(run.log()).contains("ERROR: Cannot keep assertions");
    }

    @Test
    void aProjectIsNotBuiltWithoutTheHookThatItHasByDefault() throws IOException {
        var run = inProject(
                        """
                writeFile(file: 'own.cmake', text: 'message("own hook ran")')
                writeFile(file: 'CMakeLists.txt', text: 'set(CMAKE_PROJECT_INCLUDE_BEFORE own.cmake CACHE STRING "")\\nproject(p NONE)')
                cmakeProject(assertions: true, definitions: [CMAKE_PROJECT_INCLUDE_BEFORE: "${pwd()}/own.cmake"])
                echo 'built with both'
                cmakeProject(assertions: true)""")
                .run();
        assertThat(run.log())
                .containsSubsequence("own hook ran", "built with both", "ERROR: The project has a default for");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "/"})
    void aBuildFolderThatIsNoneIsRefused(String folder) throws IOException {
        var run = inProject("cmakeProject(build: '" + folder + "', ccache: false)")
                .dryRun(Os.LINUX)
                .run();
        assertThat(run.result()).isEqualTo("FAILURE");
        assertThat(run.commands()).isEmpty();
    }

    private FakeGpuMachine oneCard() throws IOException {
        return new FakeGpuMachine(scratch.resolve("machine")).nvidia(FakeGpuMachine.A100, 1);
    }
}
