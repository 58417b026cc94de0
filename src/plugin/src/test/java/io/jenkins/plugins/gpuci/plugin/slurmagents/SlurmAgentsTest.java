package io.jenkins.plugins.gpuci.plugin.slurmagents;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.EnvVars;
import hudson.ExtensionList;
import hudson.model.Result;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.slaves.DumbSlave;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import jenkins.agents.ControllerToAgentCallable;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** The agents have a job's variables, and are sent a job's signals. */
class SlurmAgentsTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    private static final String RETRIED =
            "retry(count: 2, conditions: [agent()]) { gpuNode { sh 'if [ $NODE_NAME = first ]; then sleep 30; fi' } }";

    JenkinsRule j;
    FakeGpuMachine machine;

    @BeforeEach
    void aNodeOfTheCluster() throws Exception {
        j = controller.rule();
        machine = controller.newMachine().nvidia(FakeGpuMachine.H100, 2);
        machine.program("squeue", "#!/bin/sh\necho '42   N/A'\n");
    }

    @Test
    void aPreemptedAgentsBlockIsRetriedAtOnceAndItsCardIsFree() throws Exception {
        DumbSlave first = connect("first", job(42, 0));
        WorkflowRun run = controller.start(RETRIED);
        j.waitForMessage("+ sleep", run);
        machine.program("squeue", "#!/bin/sh\necho '42   1798800000'\n");

        processOf(first).destroy();

        j.waitForMessage("Retrying", run);
        assertThat(Cards.leases()).isEmpty();
        connect("next", job(43, 0));
        assertThat(log(Result.SUCCESS, run)).contains("Lost first: Slurm job 42 was pre-empted", "Running on next");
    }

    @Test
    void aLostConnectionIsWaitedOutAndAMaskOfAnotherVendorIsNotInherited() throws Exception {
        Map<String, String> job = job(42, 0);
        job.put("ZE_AFFINITY_MASK", "0");
        DumbSlave agent = connect("first", job);
        WorkflowRun run = controller.start("gpuNode { semaphore 'away'; sh 'echo mask=${ZE_AFFINITY_MASK-unset}' }");
        SemaphoreStep.waitForStart("away/1", run);

        agent.toComputer().disconnect(null).get();
        reconnect(agent, job);
        SemaphoreStep.success("away/1", null);

        assertThat(log(Result.SUCCESS, run)).contains("mask=unset").doesNotContain("Lost first");
    }

    @Test
    void nearItsTimeLimitAnAgentTakesNoBuildAndThoseCutOffSayWhy() throws Exception {
        Map<String, String> job = job(42, 0);
        job.put("SLURM_JOB_END_TIME", String.valueOf(Instant.now().getEpochSecond() - 1));
        DumbSlave agent = connect("first", job);
        controller.start("node('first') {}");
        Cards.awaitQueued("first is in Slurm job 42, which is about to end");

        var noLateStart = ExtensionList.lookupSingleton(AgentJobs.NoLateStart.class);
        QueueTaskDispatcher.all().remove(noLateStart);
        try {
            WorkflowRun run = controller.start("node('first') { sh 'sleep 30' }");
            j.waitForMessage("+ sleep", run);
            processOf(agent).destroyForcibly();
            assertThat(log(Result.ABORTED, run)).contains("Lost first: Slurm job 42 reached its time limit");
        } finally {
            QueueTaskDispatcher.all().add(0, noLateStart);
        }
    }

    @Test
    void aRequeuedAgentHasNeitherItsOldLeaseNorItsOldCards() throws Exception {
        DumbSlave agent = connect("first", job(42, 0));
        WorkflowRun run = controller.start(
                """
                retry(count: 2, conditions: [agent()]) {
                    gpuNode {
                        try { semaphore 'requeued' } finally { echo 'post ran'; sh 'echo ran on $GPU_CI_DEVICES' }
                    }
                }""");
        SemaphoreStep.waitForStart("requeued/1", run);
        SemaphoreStep.success("requeued/2", null);
        Map<String, String> again = job(42, 1);
        again.put("SLURM_RESTART_COUNT", "1");

        agent.toComputer().disconnect(null).get();
        reconnect(agent, again);

        assertThat(log(Result.SUCCESS, run))
                .containsSubsequence(
                        "Slurm job 42 was requeued", "post ran", "Retrying", "ran on " + machine.nvidiaId(1))
                .doesNotContain("ran on " + machine.nvidiaId(0), "ran on\n");
        assertThat(Fleet.get().report("first").orElseThrow().inService().cards())
                .extracting(Card::id)
                .containsExactly(machine.nvidiaId(1));
    }

    @Test
    void aJobThatWasKilledUnheardLosesItsCardToTheNext() throws Exception {
        DumbSlave first = connect("first", job(42, 0));
        WorkflowRun run = controller.start(RETRIED);
        j.waitForMessage("+ sleep", run);

        processOf(first).destroyForcibly();
        connect("next", job(43, 0));

        assertThat(log(Result.SUCCESS, run)).contains("Lost first: Slurm job 42 no longer has its cards");
    }

    @Test
    void aJobThatIsReplacedWhileJenkinsIsDownLosesItsLease() throws Exception {
        DumbSlave agent = connect("first", job(42, 0));
        WorkflowRun run = controller.start("gpuNode { semaphore 'down' }");
        SemaphoreStep.waitForStart("down/1", run);
        agent.setLauncher(j.createComputerLauncher(new EnvVars(job(42, 1))));
        agent.setRetentionStrategy(RetentionStrategy.INSTANCE);
        controller.jenkins().updateNode(agent);

        controller.restart();
        j = controller.rule();

        assertThat(log(Result.ABORTED, Controller.reloaded(run))).contains("Slurm job 42 no longer has its cards");
    }

    private Map<String, String> job(int id, int card) {
        Map<String, String> variables = new HashMap<>(machine.environment());
        variables.putAll(Map.of(
                "SLURM_JOB_ID",
                String.valueOf(id),
                "SLURMD_NODENAME",
                "nv1",
                "SLURM_GPUS_ON_NODE",
                "1",
                "CUDA_VISIBLE_DEVICES",
                String.valueOf(card)));
        return variables;
    }

    /** Like an inbound agent, it is not launched again by Jenkins. */
    private DumbSlave connect(String name, Map<String, String> job) throws Exception {
        DumbSlave agent = controller.agent(name, job, 1);
        agent.setRetentionStrategy(RetentionStrategy.NOOP);
        return agent;
    }

    private void reconnect(DumbSlave agent, Map<String, String> job) throws Exception {
        agent.setLauncher(j.createComputerLauncher(new EnvVars(job)));
        // Only this gives the computer its new launcher.
        controller.jenkins().setNodes(controller.jenkins().getNodes());
        agent.toComputer().connect(true).get();
    }

    private static ProcessHandle processOf(DumbSlave agent) throws Exception {
        return ProcessHandle.of(agent.getChannel().call(new OwnPid())).orElseThrow();
    }

    private String log(Result expected, WorkflowRun run) throws Exception {
        return JenkinsRule.getLog(j.assertBuildStatus(expected, j.waitForCompletion(run)));
    }

    private record OwnPid() implements ControllerToAgentCallable<Long, RuntimeException> {
        @Override
        public Long call() {
            return ProcessHandle.current().pid();
        }
    }
}
