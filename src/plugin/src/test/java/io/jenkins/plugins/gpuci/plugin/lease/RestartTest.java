package io.jenkins.plugins.gpuci.plugin.lease;

import static io.jenkins.plugins.gpuci.plugin.support.Cards.awaitQueued;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.fleet.OutOfService;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RestartTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void holdersWaitersAndCardsOutOfServiceOutlastARestart() throws Exception {
        var machine = controller.newMachine().nvidia(FakeGpuMachine.A100, 3);
        controller.agent("agent", machine, 5);
        OutOfService.get().takeOut(machine.nvidiaId(2), "noisy fan");
        String holding = " { semaphore '%s'; echo \"kept ${env.CUDA_VISIBLE_DEVICES} ${gpuInfo().size()}\" }";
        var nodeHolder = controller.start("gpuNode(label: 'agent')" + holding.formatted("node"));
        SemaphoreStep.waitForStart("node/1", nodeHolder);
        var blockHolder = controller.start("node('agent') { withGpu" + holding.formatted("block") + " }");
        SemaphoreStep.waitForStart("block/1", blockHolder);
        var queued = controller.start(
                "gpuNode(label: 'agent') { echo \"got ${env.CUDA_VISIBLE_DEVICES}\"; semaphore 'queued' }");
        awaitQueued("in use");
        var local = controller.start("node('agent') { withGpu { echo \"got ${env.CUDA_VISIBLE_DEVICES}\" } }");
        controller.rule().waitForMessage("Waiting for 1 card", local);
        var before = Cards.leases();

        controller.restart();
        var j = controller.rule();
        Controller.await("both wait again", () -> Leases.view().requests().size() == 2);
        awaitQueued("in use");
        assertThat(Cards.leases()).isEqualTo(before);

        SemaphoreStep.success("block/1", null);
        j.assertLogContains(
                "kept " + machine.nvidiaId(1) + " 1",
                j.assertBuildStatusSuccess(j.waitForCompletion(Controller.reloaded(blockHolder))));
        j.waitForMessage("got " + machine.nvidiaId(1), Controller.reloaded(queued));
        SemaphoreStep.success("node/1", null);
        j.assertLogContains(
                "got " + machine.nvidiaId(0),
                j.assertBuildStatusSuccess(j.waitForCompletion(Controller.reloaded(local))));
        SemaphoreStep.success("queued/1", null);
        j.assertBuildStatusSuccess(j.waitForCompletion(Controller.reloaded(queued)));
        assertThat(Controller.reloaded(nodeHolder).getAction(BuildUsage.class).getCards())
                .extracting("id")
                .containsExactly(machine.nvidiaId(0));
        Cards.awaitNoneHeldOrWanted();
    }
}
