package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import hudson.tasks.junit.TestResultAction;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import java.util.Map;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** Between two agent processes with different roots, with real CMake and g++. */
class CarriedBuildTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    private static String project;

    @BeforeAll
    static void twoAgents() throws Exception {
        project = GpuCiLibrary.commit(Checkout.root().resolve("test/cmake/carried"), controller.newFolder());
        controller.agent("builder", Map.of(), 1);
        controller.agent("tester", Map.of(), 1);
    }

    @Test
    void testsPassOnAnotherAgentOnceTheFirstWorkspaceIsDeleted() throws Exception {
        WorkflowRun run = controller.build(
                Result.SUCCESS,
                """
                @Library('gpu-ci') _
                Map parcel = null
                node('builder') {
                    git url: '%s', branch: 'main'
                    String folder = cmakeProject(preset: 'ci', presetFolder: true).build
                    parcel = new gpuci.Parcel().send(name: "cuda/${12}", build: folder)
                    new gpuci.Parcel().send(name: 'no folder', build: null)
                    deleteDir()
                }
                node('tester') {
                    ws('a workspace with spaces') {
                        new gpuci.Parcel().receive(parcel)
                        runCtest(build: parcel.build)
                    }
                }"""
                        .formatted(project));
        assertThat(run.getAction(TestResultAction.class).getResult().getPassCount())
                .isEqualTo(6);
        assertThat(JenkinsRule.getLog(run))
                .containsPattern("Packed \\d+ files for the tests: \\d+ kB, compressed to")
                .containsPattern("Building with \\d+ jobs?, as it has");
    }
}
