package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With the real GoogleTest. */
@Tag("toolchains")
class GoogleTestCasesTest {
    @TempDir
    Path scratch;

    @Test
    void casesArePublishedByNameAsTheyEnded() throws IOException {
        var run = CmakeSamples.in(
                        "googletest",
                        "cmakeProject(); catchError { runCtest(testRetries: 1) }; echo readFile('build/ctest-ctest.xml')\n"
                                + "sh 'test -s build/own.xml'",
                        scratch)
                .run();

        assertThat(run.tests())
                .as(run.log())
                .containsExactlyInAnyOrder(
                        "ctest.all_in_one / Kernel.passes: PASSED",
                        "ctest.all_in_one / Kernel.skips: SKIPPED",
                        "ctest.all_in_one / Small/Sizes.fit/0: PASSED",
                        "ctest.all_in_one / Small/Sizes.fit/1: FAILED",
                        "ctest.typed / Typed/unsigned char.small: PASSED",
                        "ctest.typed / Typed/<float, int>.small: FAILED",
                        "ctest.typed / TypedDevice/unsigned char.unreached: SKIPPED",
                        "ctest.typed / TypedDevice/unsigned char: SetUpTestSuite or TearDownTestSuite: FAILED",
                        "ctest / brief: SKIPPED",
                        "ctest.crashing / Kernel.passes: PASSED",
                        "ctest.crashing / Crash.aborts: FAILED",
                        "ctest.flaky / Kernel.passes: PASSED",
                        "ctest.flaky / Flaky.once: FLAKY",
                        "ctest / expected: PASSED",
                        "ctest.exiting / Exit.early: FAILED",
                        "ctest.leaving / Exit.early: SKIPPED",
                        "ctest / no-device: SKIPPED",
                        "ctest.found/Device_unreached / Device.unreached: SKIPPED",
                        "ctest.found/Device_unreached / Device: SetUpTestSuite or TearDownTestSuite: FAILED",
                        "ctest / found/Kernel.passes: PASSED");
        assertThat(run.log())
                .contains("7 passed, 6 failed, 6 skipped, 1 flaky.")
                .containsPattern("<skipped message=\"[^\"]*cases.cpp:\\d+: Skipped no device")
                .containsPattern("<flakyFailure message=\"[^\"]*only the first time")
                .doesNotContain("script returned exit code");
    }
}
