package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.Map;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

class OneCommitTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void aPushDuringABuildReachesNoneOfItsCellsAndStartsTheNext() throws Exception {
        controller.agent("plain", controller.newMachine(), 1);
        WorkflowJob job = ProjectJobs.on(controller)
                .create(
                        Map.of(
                                "version",
                                "old",
                                "Jenkinsfile",
                                """
                @Library('gpu-ci') _
                gpuPipeline(maxParallel: 1, test: false, cells: [[name: 'a'], [name: 'b']], build: { cell ->
                    echo "${cell.name} builds ${readFile('version')}"
                    if (cell.name == 'a' && env.BUILD_NUMBER == '1') { semaphore 'push' }
                })"""));
        WorkflowRun run = job.scheduleBuild2(0).waitForStart();
        SemaphoreStep.waitForStart("push/1", run);

        ProjectJobs.pushNewVersion(job);
        SemaphoreStep.success("push/1", null);

        controller.rule().assertBuildStatusSuccess(controller.rule().waitForCompletion(run));
        assertThat(JenkinsRule.getLog(run)).contains("a builds old", "b builds old");
        assertThat(job.poll(TaskListener.NULL).hasChanges()).isTrue();
        assertThat(JenkinsRule.getLog(controller.rule().buildAndAssertSuccess(job)))
                .contains("a builds new", "b builds new");
        assertThat(job.poll(TaskListener.NULL).hasChanges()).isFalse();
    }
}
