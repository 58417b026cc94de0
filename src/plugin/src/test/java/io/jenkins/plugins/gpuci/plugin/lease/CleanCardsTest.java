package io.jenkins.plugins.gpuci.plugin.lease;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI210;
import static io.jenkins.plugins.gpuci.plugin.support.Cards.awaitQueued;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.Launcher;
import hudson.LauncherDecorator;
import hudson.Proc;
import hudson.model.FreeStyleProject;
import hudson.model.Node;
import hudson.model.Result;
import hudson.slaves.DumbSlave;
import hudson.tasks.Shell;
import io.jenkins.plugins.gpuci.fixtures.FakeCardMemory;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Strays;
import io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.Visitors;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import jenkins.agents.ControllerToAgentCallable;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvnet.hudson.test.JenkinsRule;

/** Real processes are left behind on simulated cards, and the next holder looks for them as it starts. */
class CleanCardsTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static JenkinsRule j;
    static FakeGpuMachine machine;
    static FakeCardMemory memory;
    static DumbSlave agent;
    final Visitors visitors = new Visitors(controller);
    Strays strays;

    @BeforeAll
    static void connect() throws Exception {
        j = controller.rule();
        machine = controller.newMachine().nvidia(A100, 3).lost(2, true).amd(MI210, 1);
        memory = new FakeCardMemory(machine);
        agent = controller.agent("agent", machine, 4);
    }

    @BeforeEach
    void newStrays() throws Exception {
        strays = new Strays(controller.newFolder());
    }

    @AfterEach
    void nothingIsLeft() throws Exception {
        strays.close();
        Cards.awaitNoneHeldOrWanted();
    }

    /** Waits for the one AMD card, and fails if it gets it while the stray lives. */
    WorkflowRun nextHolder() throws Exception {
        var run = controller.start(
                "node('agent') { withGpu('amd') { sh 'test ! -e /proc/" + strays.pid("stray") + "/root' } }");
        j.waitForMessage("Waiting for 1 card", run);
        return run;
    }

    /** The page, and then its data. */
    String shownTo(String user, String page) throws Exception {
        return visitors.as(user).goTo(page).asNormalizedText() + visitors.json(user, page);
    }

    FreeStyleProject freestyle(String script) throws Exception {
        var wrapper = new GpuBuildWrapper();
        wrapper.setLabel("amd");
        var job = j.createFreeStyleProject();
        job.getBuildWrappersList().add(wrapper);
        job.getBuildersList().add(new Shell(script));
        return job;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"background | %s &", "session | nohup setsid %s >/dev/null 2>&1 &", "bare | (env -i %s; true) &"})
    void whatABlockLeavesIsEndedFirst(String name, String detach) throws Exception {
        var run = controller.start("node('agent') { withGpu('amd') { sh '%s %s'; semaphore '%3$s' }; semaphore '%3$s' }"
                .formatted(detach.formatted(strays.sleeper("stray")), strays.awaiting("stray"), name));
        var next = nextHolder();
        SemaphoreStep.waitForStart(name + "/1", run);
        assertThat(strays.lives("stray")).isTrue();
        SemaphoreStep.success(name + "/1", null);
        j.assertBuildStatusSuccess(j.waitForCompletion(next));
        SemaphoreStep.success(name + "/2", null);
        j.assertLogContains(
                "sleep (pid " + strays.pid("stray") + ")", j.assertBuildStatusSuccess(j.waitForCompletion(run)));
    }

    @Test
    void anAbortedBlockThatIgnoresTheSignalIsForced() throws Exception {
        var run = controller.start("gpuNode('amd') { sh '" + strays.stubborn("stray") + "' }");
        var next = nextHolder();
        run.doStop();
        j.assertBuildStatusSuccess(j.waitForCompletion(next));
        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(run));
    }

    @Test
    void whatIsBeingEndedIsNamedOnlyToThoseWhoMaySeeItsJob() throws Exception {
        visitors.admitAdminAndReader();
        // The process is forced after 5 seconds, and a first visit can take as long.
        shownTo("reader", "gpus/");
        var run = controller.start("node('agent') { withGpu('amd') { sh '%s & %s' }; semaphore 'named' }"
                .formatted(strays.stubborn("stray"), strays.awaiting("stray")));
        j.waitForMessage("Ending what the lease left running", run);

        String reader = visitors.json("reader", "gpus/").toString();
        String admin = visitors.json("admin", "gpus/").toString();

        assertThat(admin).contains("ending sleep (pid " + strays.pid("stray") + ")");
        assertThat(reader).contains("its cards are being cleaned").doesNotContain("sleep");
    }

    /** The sweeper has no log to write to, so the line shows that the end of the build was heard. */
    @Test
    void aHardKillEndsTheLeaseAndItsProcesses() throws Exception {
        var run = controller.start("node('agent') { withGpu('amd') { sh '" + strays.stubborn("stray") + "' } }");
        var next = nextHolder();
        run.doKill();
        j.assertLogContains("Ending what the lease left running", j.waitForCompletion(run));
        j.assertBuildStatusSuccess(j.waitForCompletion(next));
    }

    @Test
    void aHardKillWaitsForAProcessThatIsBeingStarted() throws Exception {
        var slow = new SlowLaunches();
        ExtensionList.lookup(LauncherDecorator.class).add(0, slow);
        try {
            var run = controller.start("gpuNode('amd') { sh '" + strays.sleeper("late") + "' }");
            slow.entered.get();
            run.doKill();
            j.waitForCompletion(run);
            assertThat(Cards.leases()).hasSize(1);
            slow.allowed.complete(null);
            Cards.awaitNoneHeldOrWanted();
            assertThat(slow.launched).isCompleted();
            assertThat(ProcessHandle.allProcesses().flatMap(process -> process.info().commandLine().stream()))
                    .noneMatch(line -> line.contains(agent.getRemoteFS() + "/workspace/"
                            + run.getParent().getName() + "@tmp"));
        } finally {
            slow.allowed.complete(null);
            ExtensionList.lookup(LauncherDecorator.class).remove(slow);
        }
    }

    @Test
    void aFreestyleBuildThatLosesItsJobLeavesNothing() throws Exception {
        var job = freestyle(strays.stubborn("stray"));
        job.scheduleBuild2(0);
        var next = nextHolder();
        job.delete();
        j.assertBuildStatusSuccess(j.waitForCompletion(next));
    }

    @Test
    void aFreestyleBuildThatLosesItsAgentIsClearedWhenThatReturns() throws Exception {
        var build = freestyle("setsid " + strays.stubborn("stray") + " & wait")
                .scheduleBuild2(0)
                .waitForStart();
        long pid = strays.pid("stray");
        ProcessHandle.of(agent.getChannel().call(new AgentPid())).orElseThrow().destroyForcibly();
        j.assertBuildStatus(Result.FAILURE, j.waitForCompletion(build));
        assertThat(strays.lives("stray")).isTrue();
        assertThat(Cards.leases()).hasSize(1);

        var next = controller.start("gpuNode('amd') { sh 'test ! -e /proc/" + pid + "/root' }");
        agent.toComputer().connect(false);
        j.assertBuildStatusSuccess(j.waitForCompletion(next));
    }

    @Test
    void onlyTheLeasesOwnProcessesAreTouched() throws Exception {
        var run = controller.start(
                """
                node('agent') {
                    sh '%s &'
                    withGpu('nvidia') {
                        sh '%s &'
                        withGpu('amd') { sh 'JENKINS_NODE_COOKIE=dontKillMe %s & %s' }
                        withGpu('amd') { semaphore 'own' }
                    }
                    semaphore 'own'
                }"""
                        .formatted(
                                strays.sleeper("before"),
                                strays.sleeper("outer"),
                                strays.sleeper("spared"),
                                strays.awaiting("spared")));
        SemaphoreStep.waitForStart("own/1", run);
        assertThat(strays.lives("outer")).isTrue();
        SemaphoreStep.success("own/1", null);
        Cards.awaitNoneHeldOrWanted();
        assertThat(List.of(strays.lives("before"), strays.lives("outer"), strays.lives("spared")))
                .containsExactly(true, false, true);
    }

    @Test
    void aCardThatAnOutsiderFillsIsPassedOverOrWaitedForAndOnlyAdministratorsSeeItsName() throws Exception {
        strays.start("exec " + strays.sleeper("outsider"), Map.of());
        long pid = strays.pid("outsider");
        memory.holdNvidia(0, pid, 40500).holdNvidiaUnseen(1, 400);
        j.assertLogContains(machine.nvidiaId(1), controller.build(Result.SUCCESS, "gpuNode('nvidia') {}"));

        String named = "sleep (pid " + pid + ") holds 40500 MiB";
        var queued = controller.start("gpuNode(label: 'nvidia', count: 2) {}");
        var local = controller.start("node('agent') { withGpu(label: 'nvidia', count: 2) {} }");
        String unnamed = "other processes hold 40500 MiB";
        j.waitForMessage(unnamed, queued);
        j.waitForMessage(unnamed, local);
        awaitQueued(unnamed);
        visitors.admitAdminAndReader();
        for (String page : List.of("gpus/", "computer/agent/gpus/")) {
            assertThat(shownTo("admin", page)).contains("Not leased while " + named);
            assertThat(shownTo("reader", page))
                    .contains("Not leased while " + unnamed)
                    .doesNotContain("sleep");
        }
        assertThat(strays.lives("outsider")).isTrue();
        strays.close();
        j.assertBuildStatusSuccess(j.waitForCompletion(queued));
        j.assertBuildStatusSuccess(j.waitForCompletion(local));
    }

    @Test
    void anAmdCardThatAnOutsiderFillsIsWaitedForToo() throws Exception {
        strays.start("exec " + strays.sleeper("outsider"), Map.of());
        memory.holdAmd(0, strays.pid("outsider"), 60000);
        var build = freestyle("true").scheduleBuild2(0);
        awaitQueued("hold 60000 MiB");
        strays.close();
        j.assertBuildStatusSuccess(build);
    }

    static final class SlowLaunches extends LauncherDecorator {
        final CompletableFuture<Void> entered = new CompletableFuture<>();
        final CompletableFuture<Void> allowed = new CompletableFuture<>();
        final CompletableFuture<Void> launched = new CompletableFuture<>();

        @Override
        public Launcher decorate(Launcher launcher, Node node) {
            return new Launcher.DecoratedLauncher(launcher) {
                @Override
                public Proc launch(ProcStarter starter) throws IOException {
                    entered.complete(null);
                    allowed.join();
                    Proc started = super.launch(starter);
                    launched.complete(null);
                    return started;
                }
            };
        }
    }

    record AgentPid() implements ControllerToAgentCallable<Long, RuntimeException> {
        @Override
        public Long call() {
            return ProcessHandle.current().pid();
        }
    }
}
