package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.tasks.junit.TestResultAction;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** Between two agent processes with different roots, with real CMake and g++. */
class CarriedBuildTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @BeforeAll
    static void twoAgents() throws Exception {
        controller.agent("builder", controller.newMachine(), 1);
        controller.agent("tester", controller.newMachine().nvidia(FakeGpuMachine.H100, 1), 1);
    }

    @Test
    void testsPassOnAnotherAgentOnceTheFirstWorkspaceIsGone() throws Exception {
        Path project = controller.newFolder();
        FileUtils.copyDirectory(Checkout.root().resolve("test/cmake/carried").toFile(), project.toFile());
        Files.writeString(
                project.resolve("Jenkinsfile"),
                """
                @Library('gpu-ci') _
                Map built = [:]
                gpuPipeline(buildOn: 'builder', cells: [[name: 'carried', gpus: 1]], leaveBehind: ['**/*.o', '*.typo'],
                    build: { built = cmakeProject(preset: 'ci', presetFolder: true) + [workspace: env.WORKSPACE] },
                    test: { runCommand(['test', '!', '-e', built.workspace]); runCtest(built.build) })""");
        WorkflowRun run = controller
                .rule()
                .buildAndAssertSuccess(ProjectJobs.on(controller).create(project, "Jenkinsfile"));
        assertThat(run.getAction(TestResultAction.class).getResult().getPassCount())
                .isEqualTo(6);
        assertThat(JenkinsRule.getLog(run))
                .containsPattern("Packed \\d+ files for the tests: \\d+ kB, compressed to")
                .containsPattern("Left \\d+ behind")
                .contains("No file matches '*.typo' of leaveBehind")
                .containsPattern("Building with \\d+ jobs?, as it has");
    }
}
