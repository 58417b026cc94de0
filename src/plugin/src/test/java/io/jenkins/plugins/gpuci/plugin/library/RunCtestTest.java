package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import hudson.tasks.junit.TestResultAction;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvnet.hudson.test.JenkinsRule;

/** The cards and compute-sanitizer are stand-ins; Jenkins, its agents and CTest are real. */
class RunCtestTest {
    /** Jenkins ends a test's child before the test, which then passes or fails of its own accord. */
    private static final String SUITE =
            """
            writeFile(file: 'build/CTestTestfile.cmake', text: '''
                add_test(passes true)
                add_test(fails false)
                add_test(hangs sh -c "touch hanging; sleep 600; true")
                add_test(waits true)
                set_tests_properties(hangs PROPERTIES DEPENDS "passes;fails")
                set_tests_properties(waits PROPERTIES DEPENDS hangs)''')
            """;

    @RegisterExtension
    static final Controller controller = new Controller();

    @BeforeAll
    static void connectAnAgent() throws Exception {
        controller.agent("green", controller.newMachine().nvidia(FakeGpuMachine.H100, 2), 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "testsPerCard: 2"})
    void anAbortPublishesWhatHadFinished(String options) throws Exception {
        var run =
                start("node('green') { " + SUITE + "withGpu(count: 2) { runCtest(" + options + ") }; echo 'went on' }");
        awaitTheHang("green", run);
        run.doStop();
        wasStopped(run);
    }

    @Test
    void soDoesATimeout() throws Exception {
        wasStopped(start(
                "node('green') { " + SUITE + "timeout(time: 15, unit: 'SECONDS') { runCtest() }; echo 'went on' }"));
    }

    @Test
    void aLostAgentIsStillRetried() throws Exception {
        var doomed = controller.agent("doomed", controller.newMachine(), 1);
        var run = start("int tries = 0; retry(count: 2, conditions: [agent()]) { node(tries++ ? 'green' : 'doomed') { "
                + SUITE + "runCtest(tests: tries == 1 ? '.' : 'passes') } }");
        awaitTheHang("doomed", run);
        controller.jenkins().removeNode(doomed);
        controller.rule().assertBuildStatusSuccess(controller.rule().waitForCompletion(run));
        assertThat(JenkinsRule.getLog(run))
                .containsSubsequence("their results could not be read", "Retrying", "Running on green")
                .doesNotContain("Cancelling nested steps");
        assertThat(ProjectJobs.tests(run)).containsExactly("ctest / passes: PASSED");
    }

    @Test
    void sanitizeInstallsItsProgramAndReportsTheKernel() throws Exception {
        Path sample = Checkout.root().resolve("test/cmake/sanitizer");
        try (var mirror = new LoopbackMirror()) {
            String url = new NvidiaLayout(mirror)
                    .standIn("13.0.2")
                    .component(
                            "13.0.2",
                            "cuda_sanitizer_api",
                            NvidiaLayout.LINUX,
                            archive -> archive.script(
                                    "bin/compute-sanitizer",
                                    "exec '" + sample + "/toolkit/bin/compute-sanitizer' \"$@\""))
                    .url();
            ToolchainConfiguration.get().setMirrors(List.of(new ToolchainMirror("cuda", url)));
            var run = controller.build(
                    Result.FAILURE,
                    """
                    @Library('gpu-ci') _
                    node('green') {
                        sh 'cmake -S "%s" -B build'
                        withCuda('13.0.2') { withGpu(count: 2) { runCtest(sanitize: true, testsPerCard: 2, tests: 'clean|regex') } }
                    }"""
                            .formatted(sample));
            String defect = "Invalid __global__ write of size 4 bytes in overrun(float *, int) at defects.cu:9";
            controller.rule().assertLogContains("In bad.regex, compute-sanitizer reports: " + defect, run);
            assertThat(ProjectJobs.tests(run)).contains("ctest / ok.clean: PASSED");
            assertThat(run.getAction(TestResultAction.class).getFailedTests())
                    .extracting(test -> test.getErrorDetails())
                    .containsExactly(defect);
        }
    }

    private static WorkflowRun start(String script) throws Exception {
        return controller.start("@Library('gpu-ci') _\n" + script);
    }

    private static void awaitTheHang(String agent, WorkflowRun run) throws Exception {
        Path sign = Path.of(
                controller
                        .jenkins()
                        .getNode(agent)
                        .getWorkspaceFor(run.getParent())
                        .getRemote(),
                "build/hanging");
        Controller.await("a test hangs", () -> Files.exists(sign) || !run.isBuilding());
    }

    private static void wasStopped(WorkflowRun run) throws Exception {
        controller.rule().assertBuildStatus(Result.ABORTED, controller.rule().waitForCompletion(run));
        assertThat(JenkinsRule.getLog(run))
                .contains("Finished: 2, of which 1 failed. Running: hangs.")
                .doesNotContain("went on");
        assertThat(ProjectJobs.tests(run))
                .containsExactlyInAnyOrder("ctest / passes: PASSED", "ctest / fails: FAILED", "ctest / hangs: SKIPPED");
    }
}
