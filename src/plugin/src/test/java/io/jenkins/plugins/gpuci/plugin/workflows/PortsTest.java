package io.jenkins.plugins.gpuci.plugin.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SecretBytes;
import com.cloudbees.plugins.credentials.SystemCredentialsProvider;
import hudson.model.Result;
import hudson.tasks.junit.TestResultAction;
import hudson.util.Secret;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.fixtures.workflows.BuildTools;
import io.jenkins.plugins.gpuci.fixtures.workflows.Event;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import io.jenkins.plugins.gpuci.fixtures.workflows.GithubServer;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import io.jenkins.plugins.gpuci.fixtures.workflows.Vendors;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.plaincredentials.impl.FileCredentialsImpl;
import org.jenkinsci.plugins.plaincredentials.impl.StringCredentialsImpl;
import org.jenkinsci.plugins.workflow.actions.ArgumentsAction;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.graphanalysis.NodeStepTypePredicate;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvnet.hudson.test.JenkinsRule;

/** The ports on agents with detected labels, with programs that record their calls, as under the local runner. */
class PortsTest {
    static final String KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" + "x".repeat(43);

    @RegisterExtension
    static final Controller controller = new Controller();

    @AutoClose
    static final Vendors VENDORS = new Vendors();

    @AutoClose
    static GithubServer github;

    static Jobs jobs;
    static BuildTools tools;

    @BeforeAll
    static void buildFleet() throws Exception {
        jobs = new Jobs(controller);
        jobs.allowReleasesOn("radeon || publisher");
        github = new GithubServer();
        tools = new BuildTools(controller.newFolder());
        Map<String, String> radeon = new HashMap<>(
                tools.installOn(Recordings.mi210(controller.newMachine())).environment());
        // The submodule of a test's repository is a local folder.
        radeon.put("GIT_ALLOW_PROTOCOL", "file");
        controller.agent("radeon", radeon, 2);
        controller.agent("hopper", tools.installOn(Recordings.h100(controller.newMachine())), 1);
        ToolchainConfiguration.get()
                .setMirrors(VENDORS.mirrors().entrySet().stream()
                        .map(mirror -> new ToolchainMirror(mirror.getKey(), mirror.getValue()))
                        .toList());
        byte[] relay = "set -g tmate-server-host 127.0.0.1".getBytes(StandardCharsets.UTF_8);
        SystemCredentialsProvider.getInstance()
                .getCredentials()
                .addAll(List.of(
                        new StringCredentialsImpl(
                                CredentialsScope.GLOBAL,
                                "github-release-token",
                                "",
                                Secret.fromString(GithubServer.TOKEN)),
                        new FileCredentialsImpl(
                                CredentialsScope.GLOBAL,
                                "tmate-relay",
                                "",
                                "tmate.conf",
                                SecretBytes.fromRawBytes(relay))));
    }

    @BeforeEach
    void forgetCalls() throws Exception {
        tools.reset();
    }

    static WorkflowRun start(GitRepository repository, Map<String, ?> parameters) throws Exception {
        Map<String, Object> onLinux = new HashMap<>(parameters);
        onLinux.put("PLATFORMS", "linux");
        return Jobs.start(jobs.plain(repository, "master"), Jobs.PERSON, onLinux);
    }

    static String logOf(WorkflowRun run, Result expected) throws Exception {
        return JenkinsRule.getLog(
                controller.rule().assertBuildStatus(expected, controller.rule().waitForCompletion(run)));
    }

    static List<Object> stages(FlowExecution execution) {
        return new DepthFirstScanner()
                .filteredNodes(execution, new NodeStepTypePredicate("stage")).stream()
                        .map(node -> ArgumentsAction.getArguments(node).get("name"))
                        .filter(name -> name != null)
                        .toList();
    }

    static Path workspace(WorkflowRun run, String agent) {
        return Path.of(controller
                .jenkins()
                .getNode(agent)
                .getWorkspaceFor(run.getParent())
                .getRemote());
    }

    @ParameterizedTest
    @CsvSource({"ZLUDA, radeon, 0", "CLIC, hopper, 1", "HAMR, radeon, 2", "QUDA, radeon, 2", "GINKGO, hopper, 0"})
    void aFirstBuildRunsTheWorkflowsCommands(Port port, String agent, int tests) throws Exception {
        WorkflowRun run = start(jobs.repository(port), Map.of("PUBLISH", true));
        assertThat(logOf(run, Result.SUCCESS)).contains("Running on " + agent).doesNotContain(GithubServer.TOKEN);
        assertThat(tools.transcript()).containsExactlyElementsOf(port.transcript("linux"));
        assertThat(stages(run.getExecution())).containsExactlyInAnyOrderElementsOf(port.linuxStages());
        TestResultAction results = run.getAction(TestResultAction.class);
        assertThat(results == null ? 0 : results.getTotalCount()).isEqualTo(tests);
    }

    @Test
    void aPushToZludaIsReleasedThroughTheRealGh() throws Exception {
        assumeTrue(Host.of(System.getenv()).which("gh").isPresent(), "gh is not installed");
        Map<String, String> environment = new HashMap<>(controller.newMachine().environment());
        environment.putAll(github.environment());
        environment.put("HOME", controller.newFolder().toString());
        var publisher = controller.agent("publisher", environment, 1);
        try {
            GitRepository repository = jobs.repository(Port.ZLUDA);
            repository.commit(
                    "Jenkinsfile",
                    Files.readString(Port.ZLUDA.jenkinsfile())
                            .replace("'linux, windows'", "'linux'")
                            .replace("defaultValue: 'os-linux'", "defaultValue: 'publisher'"));
            github.failNextUpload(GithubServer.Fault.STORE_THEN_DROP_CONNECTION);
            var project = jobs.multibranch(repository, List.of(Event.PUSH_TO_MASTER));
            WorkflowRun run = Jobs.firstBuild(project, Event.PUSH_TO_MASTER);

            assertThat(logOf(run, Result.SUCCESS)).doesNotContain(GithubServer.TOKEN);
            assertThat(github.release())
                    .containsEntry("tag_name", "\"rel." + repository.git("rev-parse", "HEAD") + "\"")
                    .containsEntry("draft", "false");
            String asset = "ZLUDA-linux-amd64.tar.gz";
            try (var artifact = run.getArtifactManager().root().child(asset).open()) {
                assertThat(github.assets()).containsOnlyKeys(asset).containsEntry(asset, artifact.readAllBytes());
            }
        } finally {
            publisher.toComputer().disconnect(null).get();
            controller.jenkins().removeNode(publisher);
        }
    }

    @Test
    void aFailedZludaBuildIsNotReleased() throws Exception {
        tools.failOn("cargo");
        logOf(start(jobs.repository(Port.ZLUDA), Map.of("PUBLISH", true)), Result.FAILURE);
        assertThat(tools.transcript()).last().asString().startsWith("cargo xtask");
        assertThat(tools.transcript()).noneMatch(call -> call.startsWith("gh"));
    }

    @Test
    void aFailedCellNamesItsPhase() throws Exception {
        tools.failOn("cargo");
        assertThat(logOf(start(jobs.repository(Port.ZLUDA), Map.of()), Result.FAILURE))
                .contains("build-linux failed in the build phase");
        assertThat(logOf(start(jobs.repository(Port.QUDA), Map.of("ROCM_VERSIONS", "5.9.9")), Result.FAILURE))
                .contains("rocm-build (5.9.9) failed in the toolchain phase: No source has ROCm 5.9.9");
    }

    @Test
    void zludaLeavesOutTheTestsThatNeedNvidia() throws Exception {
        logOf(start(jobs.repository(Port.ZLUDA), Map.of("RUN_TESTS", true)), Result.SUCCESS);
        assertThat(tools.transcript()).last().asString().contains("-- --exact --skip=add_cuda [on a card]");
    }

    @Test
    void qudaRemovesItsFoldersWhenAborted() throws Exception {
        tools.hangOn("ctest");
        WorkflowRun run = start(jobs.repository(Port.QUDA), Map.of("ROCM_VERSIONS", "6.0.2"));
        controller.rule().waitForMessage("Hanging", run);
        Path workspace = workspace(run, "radeon");
        assertThat(workspace.resolve("install-ci")).exists();
        run.doStop();
        logOf(run, Result.ABORTED);
        assertThat(workspace.resolve("build-ci")).doesNotExist();
        assertThat(workspace.resolve("install-ci")).doesNotExist();
    }

    @Test
    void ginkgoWaitsBeforeConfiguringAndClosesTheSessionWhenAborted() throws Exception {
        WorkflowRun run = start(jobs.repository(Port.GINKGO), Map.of("debug_enabled", true, "DEBUG_SSH_KEYS", KEY));
        controller.rule().waitForMessage("To let it go on", run);
        run.doStop();
        assertThat(logOf(run, Result.ABORTED)).contains("waiting for you until 20", "ssh -p2200 session@127.0.0.1");
        assertThat(tools.transcript())
                .noneMatch(call -> call.startsWith("cmake"))
                .last()
                .asString()
                .endsWith("kill-server");
    }

    @Test
    void aSessionThatNobodyJoinsFreesItsExecutorAndCard() throws Exception {
        String script =
                "node('nvidia') { withGpu { debugOverSsh(keys: '%s', relayCredentialsId: 'tmate-relay', minutes: 0.02) } }";
        WorkflowJob job = jobs.inline((script.formatted(KEY) + "\n").repeat(2));
        assertThat(JenkinsRule.getLog(controller.rule().buildAndAssertSuccess(job)))
                .containsSubsequence("Time is up", "session is closed", "Time is up");
    }

    @Test
    void aCheckoutIsCleanAndAsShallowAsAsked() throws Exception {
        GitRepository repository = jobs.repository(Port.ZLUDA);
        for (int i = 0; i < 50; i++) {
            repository.git("commit", "--allow-empty", "--message", "Filler");
        }
        repository.git(
                "-c",
                "protocol.file.allow=always",
                "submodule",
                "add",
                jobs.repository(Port.HAMR).folder().toString(),
                "part");
        repository.commit(
                "Jenkinsfile",
                """
                @Library('gpu-ci') _
                node('amd') {
                    checkoutProject(shallow: true)
                    sh 'test $(git rev-list --count HEAD) = 50 && test ! -e part/fill.h && git init left-over'
                    checkoutProject(submodules: true)
                    sh 'test -e part/fill.h && test ! -e left-over'
                }""");
        logOf(start(repository, Map.of()), Result.SUCCESS);
    }
}
