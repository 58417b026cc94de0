package io.jenkins.plugins.gpuci.plugin.library;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.H100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.T4;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Node;
import hudson.model.Result;
import hudson.tasks.junit.TestResultAction;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** Where gpuPipeline's cells go. The cards are stand-ins and so are the compilers. */
class CellPlacementTest {
    private static final FakeGpuMachine.NvidiaModel RTX_5090 =
            new FakeGpuMachine.NvidiaModel("NVIDIA GeForce RTX 5090", "12.0", 32607);

    private static final String PROJECT =
            """
            cmake_minimum_required(VERSION 3.21)
            project(placed NONE)
            message(STATUS "built on $ENV{NODE_NAME} for '${CMAKE_CUDA_ARCHITECTURES}'")
            enable_testing()
            add_test(NAME card COMMAND sh -c "echo $CUDA_VISIBLE_DEVICES")
            """;

    @RegisterExtension
    static final Controller controller = new Controller();

    static LoopbackMirror mirror;
    static ProjectJobs jobs;
    static JenkinsRule j;
    static FakeGpuMachine large;

    /** Both agents are reserved, as GPU agents often are. */
    @BeforeAll
    static void setUpAFleet() throws Exception {
        j = controller.rule();
        jobs = ProjectJobs.on(controller);
        mirror = new LoopbackMirror();
        String cuda = new NvidiaLayout(mirror).standIn("12.1.1").url();
        ToolchainConfiguration.get().setMirrors(List.of(new ToolchainMirror("cuda", cuda)));
        large = controller.newMachine().nvidia(T4, 2).nvidia(RTX_5090, 1).nvidia(H100, 1);
        controller.agent("large", large, 1).setMode(Node.Mode.EXCLUSIVE);
        controller.agent("small one", controller.newMachine().nvidia(T4, 2), 1).setMode(Node.Mode.EXCLUSIVE);
    }

    @AfterAll
    static void stopTheMirror() {
        mirror.close();
    }

    private static WorkflowJob job(String options) throws Exception {
        return jobs.create(
                Map.of("CMakeLists.txt", PROJECT, "Jenkinsfile", "@Library('gpu-ci') _\ngpuPipeline(" + options + ")"));
    }

    private static String[] leased(WorkflowRun run) {
        return run.getAction(TestResultAction.class)
                .getPassedTests()
                .get(0)
                .getStdout()
                .strip()
                .split(",");
    }

    @Test
    void theTestsGetACardThatRunsWhatWasBuilt() throws Exception {
        var run = j.buildAndAssertSuccess(job("cuda: '12.1', architectures: ['sm_90a']"));
        assertThat(JenkinsRule.getLog(run)).contains("built on large for '90a'");
        assertThat(leased(run)).containsExactly(large.nvidiaId(3));
    }

    @Test
    void severalCardsMeanAnAgentWithEnoughThatTheReleaseCanTarget() throws Exception {
        var run = j.buildAndAssertSuccess(job("cuda: '12.1', gpus: 3"));
        assertThat(JenkinsRule.getLog(run))
                .contains("built on large for '75;90'")
                .doesNotContain("Running on small");
        assertThat(leased(run)).containsExactlyInAnyOrder(large.nvidiaId(0), large.nvidiaId(1), large.nvidiaId(3));
    }

    @Test
    void aCellSaysWhatItWaitsForAndPassesOverANewcomerThatWillNotDo() throws Exception {
        var run =
                job("cuda: '12.1', architectures: '80-real'").scheduleBuild2(0).waitForStart();
        j.waitForMessage("No agent has 1 card that can run what CUDA 12.1 builds for 80-real.", run);
        var wrong = controller.agent("wrong", controller.newMachine().nvidia(H100, 1), 1);
        j.waitForMessage("and wrong has 1 x NVIDIA H100", run);
        var right = controller.agent("right", controller.newMachine().nvidia(FakeGpuMachine.A100, 1), 1);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
        assertThat(JenkinsRule.getLog(run)).containsOnlyOnce("built on").contains("built on right");
        controller.jenkins().removeNode(wrong);
        controller.jenkins().removeNode(right);
    }

    @Test
    void withoutTestsAnExclusiveAgentIsUsedOnlyWhenNamed() throws Exception {
        var run = job("cuda: '12.1', test: false").scheduleBuild2(0).waitForStart();
        j.assertLogContains(
                "built on large", j.buildAndAssertSuccess(job("cuda: '12.1', test: false, label: 'large'")));
        j.waitForMessage("No agent is open to a build", run);
        var ordinary = controller.agent("ordinary", controller.newMachine(), 1);
        j.assertLogContains("built on ordinary for ''", j.assertBuildStatusSuccess(j.waitForCompletion(run)));
        controller.jenkins().removeNode(ordinary);
    }

    @Test
    void aCellThatNoWaitCanHelpFailsBeforeAnyStarts() throws Exception {
        assertThat(JenkinsRule.getLog(j.buildAndAssertStatus(Result.FAILURE, job("cuda: '12,1'"))))
                .contains("ERROR: No card is known to run CUDA 1. Ask for")
                .doesNotContain("[Pipeline] gpuCiAgent");
    }
}
