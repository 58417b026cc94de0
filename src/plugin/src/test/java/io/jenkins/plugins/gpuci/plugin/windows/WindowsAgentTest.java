package io.jenkins.plugins.gpuci.plugin.windows;

import static io.jenkins.plugins.gpuci.fixtures.WindowsMachine.CARD;
import static io.jenkins.plugins.gpuci.fixtures.WindowsMachine.spelt;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.FilePath;
import hudson.model.BooleanParameterValue;
import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.ParametersAction;
import hudson.model.Result;
import hudson.model.StringParameterValue;
import hudson.model.labels.LabelAtom;
import hudson.plugins.git.BranchSpec;
import hudson.plugins.git.GitSCM;
import hudson.plugins.git.GitTool;
import hudson.remoting.Launcher;
import hudson.remoting.Which;
import hudson.slaves.DumbSlave;
import hudson.slaves.JNLPLauncher;
import io.jenkins.plugins.gpuci.fixtures.WindowsMachine;
import io.jenkins.plugins.gpuci.fixtures.WindowsPipelines;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jenkinsci.plugins.gitclient.JGitTool;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** An agent on a Windows JVM, with a card of each vendor. */
@Tag("windows")
@Timeout(600)
class WindowsAgentTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @AutoClose
    static final LoopbackMirror MIRROR = new LoopbackMirror();

    static WindowsMachine windows;
    static DumbSlave agent;
    static Process process;

    @BeforeAll
    static void connect() throws Exception {
        windows = new WindowsMachine(controller.newFolder()).withNvidiaCard().withAmdCard();
        NvidiaLayout nvidia = WindowsMachine.publishCuda(new NvidiaLayout(MIRROR), "12.1.1");
        ToolchainConfiguration.get()
                .setMirrors(List.of(
                        new ToolchainMirror("cuda", nvidia.url()), new ToolchainMirror("rocm", MIRROR.url("rocm/"))));
        // Under Wine there is no git.
        controller.jenkins().getDescriptorByType(GitTool.DescriptorImpl.class).setInstallations(new JGitTool());

        agent = new DumbSlave("windows", spelt(windows.file("agent")), new JNLPLauncher());
        controller.jenkins().addNode(agent);
        process = windows.start(
                        "\"%%JAVA_HOME%%\\bin\\java\" -XX:TieredStopAtLevel=1 -jar \"%s\" -webSocket -noReconnect -url %s -name windows -secret %s"
                                .formatted(
                                        spelt(Which.jarFile(Launcher.class).toPath()),
                                        controller.rule().getURL(),
                                        agent.getComputer().getJnlpMac()))
                .process();
        Controller.await("the agent connects", () -> agent.getComputer().isOnline() || !process.isAlive());
    }

    @AfterAll
    static void disconnect() throws Exception {
        windows.dismissAll();
        controller.removeAgents();
        process.waitFor();
    }

    /** Over HTTP, since Wine has another name for the repository's folder than the controller has. */
    private static WorkflowJob jobOf(GitRepository repository) throws Exception {
        WorkflowJob job = controller.pipeline("");
        repository.git("update-server-info");
        FilePath git = new FilePath(repository.folder().resolve(".git").toFile());
        for (FilePath file : git.list("HEAD, info/refs, objects/")) {
            String path = file.getRemote().substring(git.getRemote().length()).replace('\\', '/');
            MIRROR.put(job.getName() + path, Files.readAllBytes(Path.of(file.getRemote())));
        }
        var remotes = GitSCM.createRepoList(MIRROR.url(job.getName()), null);
        job.setDefinition(new CpsScmFlowDefinition(
                new GitSCM(remotes, List.of(new BranchSpec("*/master")), null, null, List.of()), "Jenkinsfile"));
        return job;
    }

    @Test
    void itGetsTheLabelsOfItsCards() {
        assertThat(agent.getAssignedLabels()).map(LabelAtom::getName).contains("os-windows", "sm_75", "gfx1030");
    }

    @Test
    void scriptsEndAndPrintAsUnderTheLocalRunner() throws Exception {
        controller
                .rule()
                .assertLogContains("nosuchprogram", controller.build(Result.SUCCESS, WindowsPipelines.SCRIPTS));
    }

    @Test
    void aLeaseEndsWhatItLeftRunningAndNothingElse() throws Exception {
        WorkflowRun run = controller.start(
                """
                node {
                    bat 'start /b args %s'
                    withGpu('nvidia') { bat 'start /b args %s'; semaphore 'inside' }
                    semaphore 'after'
                }"""
                        .formatted(windows.linger("outside"), windows.linger("inside"))
                        .replace("\\", "\\\\"));
        SemaphoreStep.waitForStart("inside/1", run);
        assertThat(windows.lives("inside")).isTrue();
        SemaphoreStep.success("inside/1", null);
        SemaphoreStep.waitForStart("after/1", run);

        Controller.await("the leftover ends", () -> !windows.lives("inside"));
        assertThat(windows.lives("outside")).isTrue();
        SemaphoreStep.success("after/1", null);
        controller.rule().assertBuildStatusSuccess(controller.rule().waitForCompletion(run));
    }

    @Test
    void aCellInstallsItsToolchainAndRunsItsHooksWithItsCard() throws Exception {
        var repository = new GitRepository(controller.newFolder());
        repository.git("init", "--initial-branch=master");
        WorkflowJob job = jobOf(repository.commit("Jenkinsfile", WindowsPipelines.HOOKS));
        assertThat(JenkinsRule.getLog(controller.rule().buildAndAssertSuccess(job)))
                .contains("Installed CUDA 12.1.1", "[built][75]", "[tested][" + CARD + "]", " -- powershell");
    }

    @Test
    void zludasCellBuildsTestsAndPacks() throws Exception {
        windows.program("bin/git.exe").program("bin/cmake.exe").program("bin/python.exe");
        windows.write(
                "bin/cargo.cmd",
                """
                @args cargo %*
                @if "%1"=="test" args on "%HIP_VISIBLE_DEVICES%"
                @if not "%1"=="xtask" exit /b 0
                @if not exist "%HIP_PATH%bin\\hipcc.exe" exit /b 1
                @mkdir target\\release
                @for %%F in (nvcuda.dll zluda.exe zluda.pdb) do @echo built> target\\release\\%%F
                """
                        .replace("\n", "\r\n"));
        GitRepository zluda =
                GitRepository.of(Port.ZLUDA, controller.newFolder().resolve("zluda"));
        var parameters = new ParametersAction(
                List.of(new StringParameterValue("PLATFORMS", "windows"), new BooleanParameterValue("RUN_TESTS", true)),
                Set.of("PLATFORMS", "RUN_TESTS"));
        WorkflowRun run = controller
                .rule()
                .assertBuildStatusSuccess(jobOf(zluda)
                        .scheduleBuild2(0, new CauseAction(new Cause.UserIdCause("maintainer")), parameters));

        assertThat(JenkinsRule.getLog(run))
                .contains("Using ROCm 5.7", "[cargo][xtask][--release]", "[cargo][test]", "[on][0]");
        try (ZipFile asset = new ZipFile(new File(run.getRootDir(), "archive/ZLUDA-windows-amd64.zip"))) {
            assertThat(asset.stream().map(ZipEntry::getName)).containsExactlyInAnyOrder("nvcuda.dll", "zluda.exe");
        }
    }
}
