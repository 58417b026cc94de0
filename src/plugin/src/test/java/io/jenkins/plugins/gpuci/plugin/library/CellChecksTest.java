package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SystemCredentialsProvider;
import com.fasterxml.jackson.databind.JsonNode;
import hudson.model.BooleanParameterValue;
import hudson.model.ParametersAction;
import hudson.model.StringParameterValue;
import hudson.plugins.git.BranchSpec;
import hudson.plugins.git.GitSCM;
import hudson.util.Secret;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import io.jenkins.plugins.gpuci.plugin.support.LoopbackGitHub;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import org.jenkinsci.plugins.github_branch_source.GitHubAppCredentials;
import org.jenkinsci.plugins.github_branch_source.app_credentials.AccessSpecifiedRepositories;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Cells' checks, as the real GitHub Checks plugin sends them to a stand-in for GitHub. */
class CellChecksTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    private LoopbackGitHub github;

    @BeforeAll
    static void connectAnAgent() throws Exception {
        controller.agent("plain", controller.newMachine(), 4);
    }

    @AfterEach
    void stopGitHub() {
        github.close();
        SystemCredentialsProvider.getInstance().getCredentials().clear();
    }

    private WorkflowRun start(String script, boolean failing) throws Exception {
        Path project = controller.newFolder();
        Path repository = controller.newFolder();
        Files.writeString(project.resolve("Jenkinsfile"), "@Library('gpu-ci') _\n" + script);
        Files.writeString(
                Files.createDirectory(project.resolve("src")).resolve("k.c"), "\nint f(void) { return y; }\n");
        GpuCiLibrary.commit(project, repository);
        github = new LoopbackGitHub(repository.resolve(".git"));
        github.setDown(failing);

        String key = Base64.getEncoder()
                .encodeToString(KeyPairGenerator.getInstance("RSA")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());
        var app = new GitHubAppCredentials(CredentialsScope.GLOBAL, "app", "", "1", Secret.fromString(key));
        app.setApiUri(github.url());
        app.setRepositoryAccessStrategy(new AccessSpecifiedRepositories("team", List.of()));
        SystemCredentialsProvider.getInstance().getCredentials().add(app);

        var scm = new GitSCM(
                GitSCM.createRepoList(github.url() + "/team/kernels.git", "app"),
                List.of(new BranchSpec("*/main")),
                null,
                null,
                List.of());
        WorkflowJob job = controller.jenkins().createProject(WorkflowJob.class, "kernels");
        job.setDefinition(new CpsScmFlowDefinition(scm, "Jenkinsfile"));
        return job.scheduleBuild2(0).waitForStart();
    }

    private List<JsonNode> awaitCheck(String cell, String status) throws Exception {
        Callable<List<JsonNode>> sent = () -> github.checks().getOrDefault("kernels / " + cell, List.of());
        Controller.await(cell + " is " + status, () -> sent.call().stream()
                .anyMatch(each -> each.path("status").asText().equals(status)));
        return sent.call();
    }

    private JsonNode resultOf(String cell) throws Exception {
        List<JsonNode> sent = awaitCheck(cell, "completed");
        return sent.get(sent.size() - 1);
    }

    @Test
    void aPassedAFailedAndACancelledCellEachHaveACheck() throws Exception {
        WorkflowRun run = start(
                """
                gpuPipeline(failFast: false, maxParallel: 3, build: false, test: false, cells: [
                    [name: 'compiles', build: { sh 'cd src; cc -c k.c' }],
                    [name: 'tests', junit: 'out.xml', test: {
                        sh '''(echo '<testsuite>'; seq -f '<testcase classname="k" name="[a](b) `%g`"><failure/></testcase>' 3000; echo '</testsuite>') >out.xml'''
                    }],
                    [name: 'allowed', allowFailure: true, build: { error 'as expected' }],
                    [name: 'passes', label: 'later', build: { semaphore 'pass' }],
                    [name: 'cancelled', label: 'absent']])""",
                false);
        awaitCheck("passes", "queued");
        controller.agent("later", controller.newMachine(), 1);
        awaitCheck("passes", "in_progress");
        SemaphoreStep.success("pass/1", null);

        assertThat(awaitCheck("passes", "completed"))
                .map(sent -> sent.path("status").asText())
                .containsExactly("queued", "in_progress", "completed");
        assertThat(resultOf("passes").path("conclusion").asText()).isEqualTo("success");
        assertThat(resultOf("passes").at("/output/summary").asText()).contains("### Evidence", "no tests ran");
        assertThat(resultOf("passes").path("details_url").asText()).endsWith("/job/kernels/1/cells/passes/");

        assertThat(resultOf("compiles").path("conclusion").asText()).isEqualTo("failure");
        JsonNode annotation = resultOf("compiles").at("/output/annotations/0");
        assertThat(annotation.path("path").asText() + ":" + annotation.path("start_line"))
                .isEqualTo("src/k.c:2");

        assertThat(resultOf("tests").path("conclusion").asText()).isEqualTo("failure");
        assertThat(resultOf("tests").at("/output/summary").asText())
                .contains("Failed tests, and 2960 more\n\n    k.[a](b) `1`\n");
        assertThat(resultOf("allowed").path("conclusion").asText()).isEqualTo("neutral");

        run.doStop();
        controller.rule().waitForCompletion(run);
        // That plugin sends a cancelled check as a failed one.
        assertThat(resultOf("cancelled").path("conclusion").asText()).isEqualTo("failure");
        assertThat(resultOf("cancelled").at("/output/title").asText()).isEqualTo("Stopped in the agent phase");
        assertThat(github.checks().keySet()).noneMatch(name -> name.startsWith("Tests"));
    }

    @Test
    void aCellThatAKillLeftRunningIsNotLeftInProgress() throws Exception {
        WorkflowRun run = start("runCells(cells: [[name: 'a']]) { semaphore 'never' }", false);
        awaitCheck("a", "in_progress");

        run.doKill();

        assertThat(resultOf("a").at("/output/title").asText()).isEqualTo("Did not end");
    }

    @Test
    void aHostThatFailsLeavesTheBuildAloneAndGetsTheResultOnceItIsBack() throws Exception {
        WorkflowRun run = start("runCells(cells: [[name: 'a']]) { echo 'done' }", true);

        controller.rule().assertBuildStatusSuccess(controller.rule().waitForCompletion(run));
        Controller.await("the result is refused", () -> github.refused().contains("kernels / a completed"));
        github.setDown(false);

        assertThat(resultOf("a").path("conclusion").asText()).isEqualTo("success");
    }

    @Test
    void aBuildWithoutTestsDoesNotHideTheirFailure() throws Exception {
        WorkflowRun first = start("gpuPipeline(build: false, test: { error 'broken' }, cells: [[name: 'a']])", false);
        controller.rule().waitForCompletion(first);
        resultOf("a");

        first.getParent()
                .scheduleBuild2(
                        0,
                        new ParametersAction(
                                new BooleanParameterValue("RUN_TESTS", false), new StringParameterValue("CELLS", "a")));

        assertThat(resultOf("a (with parameters)").path("conclusion").asText()).isEqualTo("success");
        assertThat(resultOf("a").path("conclusion").asText()).isEqualTo("failure");
    }
}
