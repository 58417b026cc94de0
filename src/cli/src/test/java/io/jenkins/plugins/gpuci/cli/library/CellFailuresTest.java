package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CellFailuresTest {
    @TempDir
    Path scratch;

    private static String summary(LocalRun.Outcome run) {
        return run.log().substring(run.log().indexOf("\nStages\n"));
    }

    @Test
    void eachCellSaysAtOnceAndInTheSummaryWhichPhaseFailedAndWhy() throws IOException {
        var run = CmakeSamples.in(
                        "assertions",
                        """
                runCells(failFast: false, cells: [[name: 'a'], [name: 'b'], [name: 'c'], [name: 'd'], [name: 'e']]) { cell ->
                    if (cell.name == 'a') { cmakeProject(source: 'absent') }
                    if (cell.name == 'b') { cmakeProject() }
                    if (cell.name == 'c') { cellPhase 'pack'; timeout(time: 200, unit: 'MILLISECONDS') { sleep 60 } }
                    if (cell.name == 'd') { stage('inner') { unstable 'flaky' } }
                }""",
                        scratch)
                .run();
        assertThat(run.log()).containsSubsequence("[gpu-ci] a failed in the configure phase: CMake Error", "Stage: b");
        assertThat(summary(run))
                .containsPattern("failed in the configure phase: CMake Error: The source directory .* does not exist")
                .containsPattern(
                        "configure [0-9.]+ s, build [0-9.]+ s\\s+failed in the build phase: .*checked.c:2:2: error: #error")
                .contains("was stopped in the pack phase: The timeout", "is unstable: flaky")
                .doesNotContain("exit code");
        assertThat(run.stages()).containsEntry("e", "passed");
    }

    @Test
    void aCellThatFailFastStopsNamesTheOneThatFailed() throws IOException {
        var run = LocalRun.script(
                        "runCells(maxParallel: 1, cells: [[name: 'a'], [name: 'b']]) { error 'broken' }", scratch)
                .run();
        assertThat(summary(run)).contains("failed: broken", "skipped: a failed", "Result: FAILURE");
    }

    @Test
    void aReasonHoldsNoSecret() throws IOException {
        var run = LocalRun.script(
                        """
                runCells(cells: [[name: 'a', label: 'any']]) {
                    withCredentials([string(credentialsId: 'token', variable: 'TOKEN')]) { sh 'echo "x.c:1: error: $TOKEN"; false' }
                }""",
                        scratch)
                .credential("token", "hunter2")
                .run();
        assertThat(summary(run)).contains("failed: x.c:1: error: ****");
    }
}
