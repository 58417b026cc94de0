package io.jenkins.plugins.gpuci.plugin.cells.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.plugin.cells.CellSummary;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.charset.StandardCharsets;
import jenkins.branch.BranchSource;
import jenkins.scm.api.mixin.ChangeRequestCheckoutStrategy;
import jenkins.scm.impl.mock.MockSCMController;
import jenkins.scm.impl.mock.MockSCMDiscoverBranches;
import jenkins.scm.impl.mock.MockSCMDiscoverChangeRequests;
import jenkins.scm.impl.mock.MockSCMSource;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CheckNamesTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void aBranchAndItsPullRequestDoNotShareAName() throws Exception {
        byte[] script = "@Library('gpu-ci') _\n2.times { runCells(cells: [[name: 'cuda>=12']]) { } }"
                .getBytes(StandardCharsets.UTF_8);
        try (MockSCMController host = MockSCMController.create()) {
            host.createRepository("kernels");
            host.addFile("kernels", "master", "All", "Jenkinsfile", script);
            host.openChangeRequest("kernels", "master");
            var project = controller.jenkins().createProject(WorkflowMultiBranchProject.class, "kernels");
            project.getSourcesList()
                    .add(new BranchSource(new MockSCMSource(
                            host,
                            "kernels",
                            new MockSCMDiscoverBranches(),
                            new MockSCMDiscoverChangeRequests(ChangeRequestCheckoutStrategy.MERGE))));
            project.scheduleBuild2(0).getFuture().get();
            controller.rule().waitUntilNoActivity();

            assertThat(project.getItems().stream()
                            .map(WorkflowJob::getLastBuild)
                            .flatMap(
                                    run -> CellSummary.entriesOf(run).stream().map(entry -> CheckNames.of(run, entry))))
                    .containsExactlyInAnyOrder(
                            "kernels / cuda>=12",
                            "kernels / cuda>=12 (2)",
                            "kernels / cuda>=12 (pr-merge)",
                            "kernels / cuda>=12 (2, pr-merge)");
        }
    }
}
