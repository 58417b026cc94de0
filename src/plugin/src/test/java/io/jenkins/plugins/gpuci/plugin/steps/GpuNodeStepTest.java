package io.jenkins.plugins.gpuci.plugin.steps;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.H100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI210;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.P400;
import static io.jenkins.plugins.gpuci.plugin.support.Cards.awaitQueued;
import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.queue.CauseOfBlockage;
import hudson.slaves.Cloud;
import hudson.slaves.NodeProperty;
import hudson.slaves.NodePropertyDescriptor;
import hudson.slaves.NodeProvisioner;
import hudson.tasks.Shell;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.fleet.GpuNodeProperty;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import org.jenkinsci.plugins.pipeline.modeldefinition.generator.AgentDirective;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

class GpuNodeStepTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static JenkinsRule j;
    static FakeGpuMachine big;
    static FakeGpuMachine amd;

    @BeforeAll
    static void connectAgents() throws Exception {
        j = controller.rule();
        big = controller
                .newMachine()
                .nvidia(P400, 1)
                .nvidia(A100, 2)
                .nvidia(H100, 1)
                .mig(3, "1g.10gb");
        controller.agent("big", big, 3);
        amd = controller.newMachine().amd(MI210, 2);
        var masked = new HashMap<>(amd.environment());
        masked.put("CUDA_VISIBLE_DEVICES", "1");
        controller.agent("masked", masked, 2);
    }

    @AfterEach
    void nothingIsLeft() throws Exception {
        Cards.awaitNoneHeldOrWanted();
    }

    WorkflowRun hold(String name, String arguments) throws Exception {
        var run = controller.start("gpuNode(" + arguments + ") { semaphore '" + name + "' }");
        SemaphoreStep.waitForStart(name + "/1", run);
        return run;
    }

    void finish(String name, WorkflowRun run) throws Exception {
        SemaphoreStep.success(name + "/1", null);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
    }

    @Test
    void waitsInTheQueueWithAReasonAndNoExecutor() throws Exception {
        var holder = hold("both", "label: 'sm_80', count: 2");
        var waiter = controller.start(
                "gpuNode(label: 'nvidia-a100-sxm4-40gb') { echo \"got ${env.CUDA_VISIBLE_DEVICES}\" }");
        awaitQueued("Waiting for 1 card matching 'nvidia-a100-sxm4-40gb': matching cards are in use");
        assertThat(controller.jenkins().getComputer("big").countBusy()).isOne();
        finish("both", holder);
        j.assertLogContains("got " + big.nvidiaId(1), j.waitForCompletion(waiter));
    }

    @Test
    void aNegatedCardLabelAcceptsANodeThatHasOneSuchCard() throws Exception {
        var run = controller.build(
                Result.SUCCESS,
                "gpuNode(label: 'vram-8gb-or-more && nvidia && !mig') { echo \"got ${gpuInfo()[0].arch}\" }");
        j.assertLogContains("got sm_80", run);
    }

    @Test
    void anAgentsOwnMaskDoesNotFilterTheLeaseAgain() throws Exception {
        var run = controller.build(
                Result.SUCCESS,
                """
                gpuNode(label: 'amd') { sh 'echo "rocr=$ROCR_VISIBLE_DEVICES hip=$HIP_VISIBLE_DEVICES cuda=$CUDA_VISIBLE_DEVICES"' }""");
        j.assertLogContains("rocr=" + amd.amdId(1) + " hip=0 cuda=0", run);
    }

    @Test
    void aLargeRequestIsNotOvertakenByLaterSmallOnes() throws Exception {
        var holder = hold("one", "label: 'sm_80'");
        var large = controller.start("gpuNode(label: 'sm_80', count: 2) { semaphore 'large' }");
        awaitQueued("Waiting for 2 cards");
        var small = controller.start("gpuNode(label: 'sm_80') { echo 'small ran' }");
        awaitQueued("kept for a request for 2 cards that came earlier");
        finish("one", holder);
        SemaphoreStep.waitForStart("large/1", large);
        j.assertLogNotContains("small ran", small);
        finish("large", large);
        j.assertBuildStatusSuccess(j.waitForCompletion(small));
    }

    @Test
    void waitersThatFillTheExecutorsDoNotDeadlockBehindALargeRequest() throws Exception {
        var holder = controller.start(
                "node('big') { withGpu(label: 'sm_80') { semaphore 'held' }; withGpu(label: 'sm_80') {} }");
        SemaphoreStep.waitForStart("held/1", holder);
        var large = controller.start("gpuNode(label: 'sm_80', count: 2) {}");
        awaitQueued("Waiting for 2 cards");
        var fillers = controller.start(
                "parallel a: { node('big') { withGpu(label: 'sm_80') {} } }, b: { node('big') { withGpu(label: 'sm_80') {} } }");
        j.waitForMessage("Leased", fillers);
        finish("held", holder);
        j.assertBuildStatusSuccess(j.waitForCompletion(fillers));
        j.assertBuildStatusSuccess(j.waitForCompletion(large));
    }

    @Test
    void aWaitEndsAtItsTimeoutOrOnAbort() throws Exception {
        var late = controller.build(Result.ABORTED, "gpuNode(label: 'gfx942', timeout: 1, unit: 'SECONDS') {}");
        j.assertLogContains("Timed out waiting for 1 card matching 'gfx942'", late);
        var aborted = controller.start("gpuNode(label: 'gfx942') {}");
        awaitQueued("no online agent has what it needs");
        aborted.doStop();
        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(aborted));
    }

    @Test
    void aNestedRequestForTheOnlySuchCardFailsAtOnce() throws Exception {
        j.assertLogContains(
                "would wait on itself",
                controller.build(Result.FAILURE, "gpuNode(label: 'amd') { gpuNode(label: 'amd') {} }"));
    }

    @Test
    void twoAgentsOnOneHostNeverHandOutTheSameCardUnlessItIsShared() throws Exception {
        var twin = controller.agent("twin", amd, 2);
        try {
            var holder = hold("masked", "label: 'masked'");
            var waiter = controller.start("gpuNode(label: 'twin', count: 2) {}");
            awaitQueued("matching cards are in use");
            finish("masked", holder);
            j.assertBuildStatusSuccess(j.waitForCompletion(waiter));

            var sharing = new GpuNodeProperty();
            sharing.setBuildsPerCard(2);
            twin.getNodeProperties().add(sharing);
            Cards.probe(twin);
            var one = hold("share-1", "label: 'twin', count: 2");
            var two = hold("share-2", "label: 'twin', count: 2");
            finish("share-1", one);
            finish("share-2", two);
        } finally {
            controller.jenkins().removeNode(twin);
        }
    }

    @Test
    void aLostAgentEndsItsLease() throws Exception {
        var doomed = controller.agent("doomed", controller.newMachine().amd(MI210, 1), 1);
        var run = controller.start("gpuNode(label: 'doomed') { sh 'echo started; sleep 40' }");
        j.waitForMessage("+ sleep", run);
        doomed.toComputer().disconnect(null).get();
        controller.jenkins().removeNode(doomed);
        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(run));
    }

    @Test
    void aNodeThatRefusesTheBuildIsPassedOver() throws Exception {
        var properties = controller.jenkins().getNode("big").getNodeProperties();
        properties.add(new Refusal());
        try {
            j.assertLogContains("Running on masked", controller.build(Result.SUCCESS, "gpuNode {}"));
        } finally {
            properties.remove(Refusal.class);
        }
    }

    @Test
    void aCloudProvisionsByTheNodeLabel() throws Exception {
        var cloud = new RecordingCloud();
        controller.jenkins().clouds.add(cloud);
        var run = controller.start("gpuNode(label: 'sm_120 && !mig') {}");
        await("the cloud is asked", () -> {
            controller.jenkins().getLabel("sm_120").nodeProvisioner.suggestReviewNow();
            return cloud.asked != null;
        });
        assertThat(cloud.asked).isEqualTo("sm_120");
        var started = controller.agent(
                "started",
                controller.newMachine().nvidia(new FakeGpuMachine.NvidiaModel("RTX 5090", "12.0", 32607), 1),
                1);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
        controller.jenkins().clouds.remove(cloud);
        controller.jenkins().removeNode(started);
    }

    @Test
    void isADeclarativeAgentAtTopLevelAndInAMatrix() throws Exception {
        var run = controller.build(
                Result.SUCCESS,
                """
                pipeline {
                    agent { gpu { label 'nvidia && vram-40gb-or-more'; count 2 } }
                    stages {
                        stage('top') { steps { echo "top has ${env.GPU_CI_DEVICES}" } }
                        stage('cells') { matrix {
                            axes { axis { name 'TARGET'; values 'gfx90a', 'sm_61' } }
                            agent { gpu { label "${TARGET}"; retries 2 } }
                            stages { stage('cell') { steps { echo "${TARGET} has ${env.GPU_CI_ARCHITECTURES}" } } }
                        } }
                    }
                }""");
        assertThat(JenkinsRule.getLog(run))
                .contains("top has " + big.nvidiaId(1) + "," + big.nvidiaId(2), "gfx90a has gfx90a", "sm_61 has 61");
        var agent = new GpuAgent();
        agent.setCount(2);
        assertThat(new AgentDirective(agent).toGroovy(true)).contains("gpu {", "count 2");
    }

    @Test
    void aFreestyleBuildWaitsForItsCardsAndGivesThemBack() throws Exception {
        var wrapper = new GpuBuildWrapper();
        wrapper.setLabel("sm_80");
        wrapper.setCount(2);
        var job = j.createFreeStyleProject();
        job.getBuildWrappersList().add(wrapper);
        job.getBuildersList().add(new Shell("echo \"cuda=$CUDA_VISIBLE_DEVICES\"; exit 1"));
        j.assertEqualDataBoundBeans(
                wrapper, j.configRoundtrip(job).getBuildWrappersList().get(GpuBuildWrapper.class));

        var holder = hold("freestyle", "label: 'sm_80'");
        var build = job.scheduleBuild2(0);
        awaitQueued("Waiting for 2 cards matching 'sm_80'");
        finish("freestyle", holder);
        j.assertLogContains(
                "cuda=" + big.nvidiaId(1) + "," + big.nvidiaId(2), j.assertBuildStatus(Result.FAILURE, build));

        job.getBuildWrappersList().get(GpuBuildWrapper.class).setLabel("a b");
        j.assertLogContains("where && or || belongs", j.buildAndAssertStatus(Result.FAILURE, job));
    }

    public static final class Refusal extends NodeProperty<Node> {
        @Override
        public CauseOfBlockage canTake(Queue.BuildableItem item) {
            return new CauseOfBlockage.BecauseNodeIsBusy(node);
        }

        @Override
        public NodePropertyDescriptor getDescriptor() {
            return new NodePropertyDescriptor(Refusal.class) {};
        }
    }

    public static final class RecordingCloud extends Cloud {
        transient volatile String asked;

        RecordingCloud() {
            super("recording");
        }

        @Override
        public boolean canProvision(CloudState state) {
            return state.getLabel() != null && state.getLabel().getName().contains("sm_120");
        }

        @Override
        public Collection<NodeProvisioner.PlannedNode> provision(CloudState state, int workload) {
            asked = state.getLabel().getName();
            return List.of();
        }
    }
}
