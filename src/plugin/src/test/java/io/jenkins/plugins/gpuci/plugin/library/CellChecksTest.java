package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SystemCredentialsProvider;
import com.fasterxml.jackson.databind.JsonNode;
import hudson.ExtensionList;
import hudson.model.BooleanParameterValue;
import hudson.model.Computer;
import hudson.model.ParametersAction;
import hudson.model.StringParameterValue;
import hudson.plugins.git.BranchSpec;
import hudson.plugins.git.GitSCM;
import hudson.util.Secret;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import io.jenkins.plugins.gpuci.plugin.support.LoopbackGitHub;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jenkinsci.plugins.credentialsbinding.masking.SecretPatterns;
import org.jenkinsci.plugins.github_branch_source.GitHubAppCredentials;
import org.jenkinsci.plugins.github_branch_source.app_credentials.AccessSpecifiedRepositories;
import org.jenkinsci.plugins.plaincredentials.impl.StringCredentialsImpl;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.log.TaskListenerDecorator;
import org.jenkinsci.plugins.workflow.steps.DynamicContext;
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
    void whatTheLogMasksIsMaskedInACheck() throws Exception {
        for (String id : List.of("around", "inside")) {
            SystemCredentialsProvider.getInstance()
                    .getCredentials()
                    .add(new StringCredentialsImpl(CredentialsScope.GLOBAL, id, "", Secret.fromString("s3cr3t-" + id)));
        }
        var pod = new PodSecrets();
        ExtensionList.lookup(DynamicContext.class).add(0, pod);
        try {
            WorkflowRun run = start(
                    """
                    withCredentials([string(credentialsId: 'around', variable: 'AROUND')]) {
                        gpuPipeline(failFast: false, build: false, cells: [
                            [name: 'tests', junit: 'out.xml', test: {
                                withCredentials([string(credentialsId: 'inside', variable: 'INSIDE')]) {
                                    sh '''printf '<testsuite><testcase classname="k" name="%s %s %s"><failure/></testcase></testsuite>' $AROUND $INSIDE s3cr3t-pod >out.xml'''
                                }
                            }],
                            [name: 'throws', test: { throw new Exception('bad ' + env.AROUND) }],
                            [name: 'evidence', test: {
                                writeFile file: 'suite/CTestTestfile.cmake', text: 'add_test(passes true)'
                                runCtest(build: 'suite', name: env.AROUND)
                            }]])
                    }""",
                    false);
            controller.rule().waitForCompletion(run);
        } finally {
            ExtensionList.lookup(DynamicContext.class).remove(pod);
        }

        assertThat(resultOf("tests").at("/output/summary").asText()).contains("    k.**** **** ****\n");
        assertThat(resultOf("throws").at("/output/summary").asText()).contains("bad ****");
        assertThat(resultOf("evidence").at("/output/summary").asText()).contains("    ****: ");
        assertThat(github.checks().toString()).doesNotContain("s3cr3t");
    }

    /** As the Kubernetes plugin masks a pod's secrets: on its agent alone, and with no sensitive variable. */
    private static final class PodSecrets extends DynamicContext.Typed<TaskListenerDecorator> {
        @Override
        protected Class<TaskListenerDecorator> type() {
            return TaskListenerDecorator.class;
        }

        @Override
        protected TaskListenerDecorator get(DelegatedContext context) throws IOException, InterruptedException {
            return context.get(Computer.class) == null ? null : new Masker();
        }

        private static final class Masker extends TaskListenerDecorator {
            private static final long serialVersionUID = 1L;

            @Override
            public OutputStream decorate(OutputStream log) {
                return new SecretPatterns.MaskingOutputStream(log, () -> Pattern.compile("s3cr3t-pod"), "UTF-8");
            }
        }
    }

    @Test
    void aSuiteOutsideACellSendsNoOutputOfItsTests() throws Exception {
        WorkflowRun run = start(
                """
                node('plain') {
                    writeFile file: 'build/CTestTestfile.cmake', text: 'add_test(fails sh -c "echo s3cr3t; false")'
                    runCtest()
                }""",
                false);
        controller.rule().waitForCompletion(run);

        assertThat(ProjectJobs.tests(run)).containsExactly("ctest / fails: FAILED");
        assertThat(github.checks().toString()).doesNotContain("s3cr3t");
    }

    @Test
    void aCheckHasTheLastTrysTestsAndEvidenceAndAnEarlierFailureStillCounts() throws Exception {
        var doomed = controller.agent("doomed", controller.newMachine(), 2);
        WorkflowRun run = start(
                """
                gpuPipeline(failFast: false, build: false, label: 'doomed || spare', cells: [[name: 'a'], [name: 'b']], test: { cell ->
                    boolean first = env.NODE_NAME == 'doomed'
                    writeFile file: 'build/CTestTestfile.cmake', text: 'add_test(passes true)'
                    catchError {
                        if (first && cell.name == 'b') {
                            writeFile file: 'build/CTestTestfile.cmake', text: 'add_test(fails false)'
                        }
                        runCtest(name: 'on-' + env.NODE_NAME)
                    }
                    if (first) {
                        sh "echo $cell.name has published; sleep 600"
                    }
                })""",
                false);
        controller.rule().waitForMessage("+ echo a has published", run);
        controller.rule().waitForMessage("+ echo b has published", run);
        controller.jenkins().removeNode(doomed);
        controller.agent("spare", controller.newMachine(), 2);
        controller.rule().waitForCompletion(run);

        assertThat(resultOf("a").at("/output/title").asText()).isEqualTo("Passed. Tests: 1 passed");
        assertThat(resultOf("a").at("/output/summary").asText())
                .contains("on-spare")
                .doesNotContain("on-doomed");
        assertThat(resultOf("b").path("conclusion").asText()).isEqualTo("failure");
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
