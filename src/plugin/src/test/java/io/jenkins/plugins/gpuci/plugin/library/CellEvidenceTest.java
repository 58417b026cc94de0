package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import hudson.model.Slave;
import hudson.tasks.Shell;
import hudson.tasks.junit.TestResultAction;
import io.jenkins.plugins.gpuci.fixtures.CondaForge;
import io.jenkins.plugins.gpuci.fixtures.FakeCardProcesses;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.cells.CellSummary;
import io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import java.util.Map;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** The cards are stand-ins; Jenkins, its agent and the processes that it watches are real. */
class CellEvidenceTest {
    private static final String PROJECT =
            """
            cmake_minimum_required(VERSION 3.21)
            project(tests NONE)
            enable_testing()
            add_test(NAME host COMMAND sh -c "test -e once || { touch once; echo at first; exit 1; }")
            add_test(NAME kernel COMMAND open-card)
            """;

    @RegisterExtension
    static final Controller controller = new Controller();

    private static ProjectJobs jobs;

    @BeforeAll
    static void anAgentWhoseCardsCanBeWatched() throws Exception {
        jobs = ProjectJobs.on(controller);
        var machine = controller.newMachine().nvidia(FakeGpuMachine.H100, 2);
        new FakeCardProcesses(machine);
        controller.agent("watched", machine, 3);
    }

    private static WorkflowRun build(Result result, String script, String tests) throws Exception {
        return jobs.reloaded()
                .build(
                        result,
                        Map.of(
                                "CMakeLists.txt",
                                PROJECT,
                                "test_a.py",
                                tests,
                                "Jenkinsfile",
                                "@Library('gpu-ci') _\n" + script));
    }

    @Test
    void eachCellsEvidenceIsInTheLogAndOnThePageAfterARestartToo() throws Exception {
        var run = build(
                Result.UNSTABLE,
                """
                gpuPipeline(gpus: 1, cells: [
                    [name: 'kernel', testRetries: 1],
                    [name: 'host', testRetries: 1, tests: 'host'],
                    [name: 'hook', junit: 'out.xml', test: {
                        sh 'open-card'
                        writeFile(file: 'out.xml', text: '<testsuite><testcase classname="a" name="b"/></testsuite>')
                    }],
                ])""",
                "");
        var flaky = run.getAction(TestResultAction.class).getPassedTests().stream()
                .filter(test -> test.getName().equals("host"));
        assertThat(flaky).hasSize(2).allSatisfy(test -> assertThat(test.getStdout())
                .contains("Flaky", "at first"));

        controller.restart();

        run = Controller.reloaded(run);
        assertThat(CellSummary.entriesOf(run))
                .map(entry -> entry.cell)
                .map(cell -> cell.name() + " " + cell.outcome() + " "
                        + String.join("", cell.evidence()).replaceAll("NVIDIA.*\\)", "it"))
                .containsExactlyInAnyOrder(
                        "kernel PASSED its tests opened it; 1 passed, 0 failed, 1 flaky.",
                        "host UNSTABLE its tests never opened the card; 0 passed, 0 failed, 1 flaky.",
                        "hook PASSED its tests opened it; 1 passed, 0 failed.");
        assertThat(JenkinsRule.getLog(run)).contains("[gpu-ci] Evidence for kernel: its tests opened NVIDIA H100");
        assertThat(controller
                        .rule()
                        .createWebClient()
                        .withJavaScriptEnabled(false)
                        .getPage(run)
                        .asNormalizedText())
                .contains("its tests never opened the card; 0 passed");
    }

    @Test
    void runCtestOutsideACellIsRecordedAndAPlainLeaseOnlyLogs() throws Exception {
        var run = build(
                Result.SUCCESS,
                """
                node('watched') {
                    checkout scm
                    cmakeProject()
                    withGpu { sh 'true' }
                    withGpu { runCtest(tests: 'kernel') }
                }""",
                "");

        assertThat(JenkinsRule.getLog(run)).contains("Evidence: the lease's processes never opened the card.");
        assertThat(run.getAction(BuildUsage.class).getEvidence())
                .singleElement()
                .asString()
                .startsWith("Evidence for ctest: its tests opened NVIDIA H100");
    }

    @Test
    void soDoesAFreestyleBuilds() throws Exception {
        var job = controller.rule().createFreeStyleProject();
        job.getBuildWrappersList().add(new GpuBuildWrapper());
        job.getBuildersList().add(new Shell("open-card"));

        controller
                .rule()
                .assertLogContains(
                        "the lease's processes opened NVIDIA H100",
                        controller.rule().buildAndAssertSuccess(job));
    }

    @Test
    void aRestartMakesNoCardUnusedAndWatchingGoesOn() throws Exception {
        var before = controller.start("gpuNode { sh 'true'; semaphore 'before' }");
        var after = controller.start("gpuNode { sh 'true'; semaphore 'after'; sh 'open-card' }");
        SemaphoreStep.waitForStart("before/1", before);
        SemaphoreStep.waitForStart("after/1", after);

        controller.restart();

        var j = controller.rule();
        j.waitOnline((Slave) controller.jenkins().getNode("watched"));
        SemaphoreStep.success("after/1", null);
        j.assertLogContains("processes opened NVIDIA H100", j.waitForCompletion(Controller.reloaded(after)));
        SemaphoreStep.success("before/1", null);
        j.assertLogContains(
                "not verified, as the watch on it was interrupted", j.waitForCompletion(Controller.reloaded(before)));
    }

    @Test
    void aRestartForgetsNoCardThatWasOpened() throws Exception {
        var run = controller.start(
                """
                @Library('gpu-ci') _
                node('watched') {
                    writeFile(file: 'CMakeLists.txt', text: '''
                        project(tests NONE)
                        enable_testing()
                        add_test(NAME both COMMAND sh ${CMAKE_SOURCE_DIR}/both.sh)''')
                    writeFile(file: 'both.sh', text: '''
                        for card in 0 1; do CUDA_VISIBLE_DEVICES=$card open-card; done
                        until test -e "$WORKSPACE/go"; do sleep 0.1; echo Both were opened; done''')
                    cmakeProject()
                    withGpu { runCtest(arguments: ['--verbose']) }
                }""");
        controller.rule().waitForMessage("Both were opened", run);

        controller.restart();

        var j = controller.rule();
        var agent = (Slave) controller.jenkins().getNode("watched");
        j.waitOnline(agent);
        run = Controller.reloaded(run);
        agent.getWorkspaceFor(run.getParent()).child("go").touch(0);
        j.assertBuildStatus(Result.UNSTABLE, j.waitForCompletion(run));
        assertThat(JenkinsRule.getLog(run))
                .containsPattern("its tests opened NVIDIA H100.*, outside the lease; 1 passed");
    }

    @Test
    void aHooksCasesAreCountedAsTheirFrameworkWroteThem() throws Exception {
        var run = build(
                Result.UNSTABLE,
                """
                gpuPipeline(gpus: 1, junit: '**/out-$BUILD_NUMBER.xml', test: {
                    sh 'open-card'
                    writeFile(file: "out-${env.BUILD_NUMBER}.xml", text: '''<testsuite>
                        <testcase classname="a" name="b" status="run" result="skipped"/>
                        <testcase classname="a" name="DISABLED_c" status="notrun" result="suppressed"/>
                    </testsuite>''')
                })""",
                "");

        assertThat(JenkinsRule.getLog(run)).contains("0 passed, 0 failed, 2 skipped.", "skipped itself");
    }

    @Test
    @Tag("toolchains")
    void pytestIsPublishedThroughItsRounds() throws Exception {
        var run = build(
                Result.SUCCESS,
                "gpuPipeline(pytest: true, testRetries: 1, testsPerCard: 2, environment: ['PATH+PYTHON': '%s'])"
                        .formatted(CondaForge.install("pytest-xdist")),
                """
                import os
                def test_kernel(): assert os.system("open-card") == 0
                def test_flaky(): assert os.system("test -e once || ! touch once") == 0
                """);

        assertThat(ProjectJobs.tests(run))
                .containsExactlyInAnyOrder("gpu.test_a / test_kernel: PASSED", "gpu.test_a / test_flaky: PASSED");
        assertThat(JenkinsRule.getLog(run)).containsPattern("opened NVIDIA H100.*; 1 passed, 0 failed, 1 flaky\\.");
    }
}
