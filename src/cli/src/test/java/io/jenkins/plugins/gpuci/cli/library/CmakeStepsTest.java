package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CmakeStepsTest {
    private static final Path PROJECT = Checkout.root().resolve("test/cmake/ctest-statuses/CMakeLists.txt");

    @TempDir
    Path scratch;

    private LocalRun inProject(String steps) throws IOException {
        LocalRun run = LocalRun.script("node { checkout scm\n" + steps + "\n}", scratch)
                .hostEnv("GPU_CI_HOME", scratch.resolve("a home with spaces").toString());
        Files.write(scratch.resolve("project/CMakeLists.txt"), Files.readAllBytes(PROJECT));
        return run;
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
                        "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release '-DCMAKE_CUDA_ARCHITECTURES=80;90'",
                        "cmake --build build --config Release",
                        "cmake -E rm -rf b/CMakeCache.txt b/CMakeFiles",
                        "cmake -S s -B b -G Ninja -DCMAKE_BUILD_TYPE=Debug '-DCMAKE_INSTALL_PREFIX=$WORKSPACE/out'"
                                + " -DCMAKE_CUDA_ARCHITECTURES=80 -DCMAKE_HIP_ARCHITECTURES=gfx90a -DA=ON -DB=OFF '-DC:PATH=x;y' --log-level=VERBOSE",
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
                .machine(new FakeGpuMachine(scratch.resolve("machine")).program("ccache", "#!/bin/sh"));
        Files.writeString(
                scratch.resolve("project/CMakePresets.json"),
                """
                {"version": 3, "configurePresets": [{"name": "dev", "binaryDir": "elsewhere", "cacheVariables": {"CMAKE_BUILD_TYPE": "Debug"}}]}""");
        assertThat(run.run().log())
                .containsSubsequence(
                        "greeting=a \"b\" $c type=Release launcher=.",
                        "greeting= type=Debug launcher=ccache.",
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
        assertThat(run.log()).contains("Tests: 1 passed, 2 failed, 2 skipped", "Result: FAILURE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tests: 'none'", "arguments: ['--preset', 'none']"})
    void runningNoTestFailsAndPublishesNothingStale(String options) throws IOException {
        var run = inProject("cmakeProject(); runCtest(tests: 'passes'); runCtest(" + options + ")")
                .run();
        assertThat(run.tests()).containsExactly("ctest / passes: PASSED");
        assertThat(run.log()).contains("ERROR: ctest ran no test in build");
    }
}
