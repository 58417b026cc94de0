package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A script that replays compute-sanitizer's recordings stands in for it. */
class SanitizeTest {
    private static final Path TOOLKIT = Checkout.root().resolve("test/cmake/sanitizer/toolkit");
    private static final String IN_CUDA = "withEnv(['GPU_CI_CUDA_VERSION=13.0.1', 'CUDA_PATH=" + TOOLKIT + "'])";

    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(strings = {"sanitize: true", "sanitize: ' MemCheck', testsPerCard: 1"})
    void aDefectFailsItsTestWhateverItsProperties(String options) throws IOException {
        var run = run("cmakeProject(build: 'a%2Fb'); " + IN_CUDA + " { withGpu { catchError { runCtest(build: 'a%2Fb', "
                + options + ") } } }; echo readFile('a%2Fb/ctest-ctest.xml')");
        assertThat(run.tests()).as(run.log()).hasSize(14).allSatisfy(test -> assertThat(test)
                .matches("ctest / (ok\\..*: PASSED|skips: SKIPPED|bad\\..*: FAILED)"));
        String defect = "Invalid __global__ write of size 4 bytes in overrun(float *, int) at defects.cu:9";
        assertThat(run.log())
                .contains("In bad.overrun, compute-sanitizer reports: " + defect.replace(" at ", " at recordings/"))
                .contains("<failure message=\"" + defect + "\"/>", "by thread (100,0,0)")
                .containsPattern("<failure message=\"Unable to start .*/broken\"/>")
                .containsPattern("bad.crash \\.+\\*+Exception: SegFault");
    }

    @ParameterizedTest
    @CsvSource({"ok, SUCCESS", "ok.no-cuda, UNSTABLE"})
    void aRunThatCheckedNothingIsUnstable(String tests, String result) throws IOException {
        var run =
                run("cmakeProject(); " + IN_CUDA + " { withGpu { runCtest(sanitize: true, tests: '" + tests + "') } }");
        assertThat(run.result()).as(run.log()).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            runCtest(sanitize: true)                                        | sanitize needs CUDA
            withEnv(['GPU_CI_ROCM_VERSION=6']) { runCtest(sanitize: true) } | sanitize cannot check ROCm programs
            runCtest(sanitize: 'leakcheck')                                 | memcheck, racecheck, initcheck, synccheck, or true, not 'leakcheck'
            """)
    void whatCannotBeCheckedIsRefused(String steps, String message) throws IOException {
        var run = run(steps);
        assertThat(run.log()).contains(message, "Result: FAILURE");
        assertThat(run.commands()).isEmpty();
    }

    @Test
    void aCellInstallsTheSanitizerBeforeItsLeaseAndGivesTheDefectAsItsReason() throws IOException {
        try (var mirror = new LoopbackMirror()) {
            String url = new NvidiaLayout(mirror)
                    .standIn("13.0.2")
                    .component(
                            "13.0.2",
                            "cuda_sanitizer_api",
                            NvidiaLayout.LINUX,
                            archive -> archive.script(
                                    "bin/compute-sanitizer", "exec '" + TOOLKIT + "/bin/compute-sanitizer' \"$@\""))
                    .url();
            var run = LocalRun.script("gpuPipeline(cuda: '13', sanitize: true, tests: 'clean|overrun')", scratch)
                    .machine(new FakeGpuMachine(scratch.resolve("machine")).nvidia(FakeGpuMachine.A100, 1))
                    .with("--mirror", "cuda=" + url);
            Files.copy(TOOLKIT.resolveSibling("CMakeLists.txt"), scratch.resolve("project/CMakeLists.txt"));
            assertThat(run.run().log())
                    .containsOnlyOnce("Installed CUDA")
                    .containsSubsequence("Installed CUDA", "Leased")
                    .containsPattern(
                            "cuda-13 failed in the test phase: .* 1 of 2\\. In bad.overrun, .* at defects.cu:9");
        }
    }

    @Test
    void theUsersOptionsReplaceOursAndARetryHidesNoDefect() throws IOException {
        var run = run(
                """
                writeFile(file: 'build/CTestTestfile.cmake', text: '''
                    add_test(clean true)
                    add_test(racy sh -c "test -e ran || echo race > recording; touch ran")
                    set_tests_properties(clean racy PROPERTIES ENVIRONMENT RECORDING=clean)''')
                withEnv(['GPU_CI_SANITIZER_OPTIONS=--launch-timeout 120']) { %s { runCtest(sanitize: true, testRetries: 1) } }"""
                        .formatted(IN_CUDA));

        assertThat(run.tests()).as(run.log()).containsExactly("ctest / clean: PASSED", "ctest / racy: FAILED");
    }

    @Test
    void aTestThatMissedTheSanitizerIsNoticed() throws IOException {
        var run = run("writeFile(file: 'build/CTestTestfile.cmake', text: '_add_test(unchecked true)'); " + IN_CUDA
                + " { runCtest(sanitize: true) }");
        assertThat(run.log()).contains("ran without compute-sanitizer", "Result: UNSTABLE");
    }

    private LocalRun.Outcome run(String steps) throws IOException {
        return CmakeSamples.in("sanitizer", steps, scratch)
                .machine(new FakeGpuMachine(scratch.resolve("machine")).nvidia(FakeGpuMachine.A100, 1))
                .run();
    }
}
