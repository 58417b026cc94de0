package io.jenkins.plugins.gpuci.plugin.fleet;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.H100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI210;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.P400;
import static io.jenkins.plugins.gpuci.plugin.support.Cards.awaitQueued;
import static io.jenkins.plugins.gpuci.plugin.support.Cards.probe;
import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Node;
import hudson.model.Result;
import hudson.model.labels.LabelAtom;
import hudson.slaves.DumbSlave;
import hudson.slaves.EnvironmentVariablesNodeProperty;
import hudson.slaves.JNLPLauncher;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.pages.BrokenCardsMonitor;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** Labels and health. */
class FleetTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    final JenkinsRule j = controller.rule();

    @AfterEach
    void restoreTheDeadline() {
        System.clearProperty(Prober.class.getName() + ".deadlineSeconds");
    }

    static Set<String> labels(Node node) {
        return node.getAssignedLabels().stream().map(LabelAtom::getName).collect(Collectors.toSet());
    }

    static boolean matches(String expression, Node node) {
        return Jenkins.get().getLabel(expression).contains(node);
    }

    @Test
    void aBuildThatWaitedForALabelStartsOnTheFirstAgentToHaveIt() throws Exception {
        var run = controller.start("node('gfx90a && os-linux') { echo \"labels: ${env.NODE_LABELS}\" }");
        var mustNotStart = controller.start("node('!gpu && !built-in') {}");
        await(
                "both are queued",
                () -> controller.jenkins().getQueue().getBuildableItems().size() == 2);
        controller.agent("first", controller.newMachine().amd(MI210, 2), 2);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
        assertThat(JenkinsRule.getLog(run)).contains("amd-instinct-mi210", "gpus-2-or-more");
        j.assertLogNotContains("Running on", mustNotStart);
    }

    @Test
    void anAgentWithNoCardHasItsLabelsAtOnceAndLosesThemWithItself() throws Exception {
        var jenkins = controller.jenkins();
        var machine = controller.newMachine().file("/etc/OpenCL/vendors/pocl.icd", "libpocl.so.2");
        var run = controller.start("node('opencl && os-linux && !built-in') {}");
        var mustNotStart = controller.start("node('!os-linux') {}");
        await("both are queued", () -> jenkins.getQueue().getBuildableItems().size() == 2);
        var first = controller.agent("first", machine, 2);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
        j.assertLogNotContains("Running on", mustNotStart);

        // With no negation in use, only the labels that it gains are cleared.
        jenkins.getQueue().clear();
        LabelCaches.clearAll();
        var second = new DumbSlave("second", "/unused", new JNLPLauncher());
        jenkins.addNode(second);
        assertThat(jenkins.getLabel("opencl && os-linux").getNodes())
                .contains(first)
                .doesNotContain(second);
        Fleet.get().probed("second", MachineProbe.inventory(Host.of(machine.environment())));
        assertThat(jenkins.getLabel("opencl && os-linux").getNodes()).contains(first, second);
        jenkins.removeNode(second);
        assertThat(jenkins.getLabel("opencl && os-linux").getNodes()).doesNotContain(second);
    }

    @Test
    @SuppressWarnings("deprecation") // Adding an extension by hand is for tests such as this.
    void listenersCanReachAConnectedAgentAndCannotKeepItOffline() throws Exception {
        var reachable = new CompletableFuture<String>();
        var broken = new FleetListener() {
            @Override
            public void onAvailable(Machine machine) {
                if (machine.name().equals("agent") && Fleet.node("agent").getChannel() != null) {
                    reachable.complete(machine.name());
                }
                throw new IllegalStateException("broken on purpose");
            }

            @Override
            public void onUnavailable(String node) {}
        };
        var listeners = ExtensionList.lookup(FleetListener.class);
        listeners.add(broken);
        try {
            assertThat(labels(controller.agent("agent", controller.newMachine(), 1)))
                    .contains("os-linux");
            await("it is told with the channel open", reachable::isDone);
        } finally {
            listeners.remove(broken);
        }
    }

    @Test
    void aRequestForCardsOutlastsJenkinsForgettingItsLabel() throws Exception {
        var run = controller.start("gpuNode(label: 'amd && gfx942') {}");
        awaitQueued("no online agent has what it needs");
        controller.agent("unsuitable", controller.newMachine().amd(MI210, 1), 1);
        controller.agent("suitable", controller.newMachine().amd(FakeGpuMachine.MI300X, 1), 1);
        j.waitForMessage("Running on suitable", run);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
    }

    @Test
    void labelsOfMixedModelsAreStableAndThoseOfPeopleUntouched() throws Exception {
        var agent = controller.agent(
                "mixed", controller.newMachine().nvidia(P400, 1).nvidia(A100, 4), 1);
        agent.setLabelString("rack-7 Fast");
        var first = labels(agent);
        for (int i = 0; i < 3; i++) {
            probe(agent);
            assertThat(labels(agent)).isEqualTo(first);
        }
        assertThat(first).contains("nvidia-quadro-p400", "nvidia-a100-sxm4-40gb", "gpus-4-or-more", "rack-7", "Fast");
        assertThat(j.configRoundtrip(agent).getLabelString()).isEqualTo("rack-7 Fast");
    }

    @Test
    void theBuiltInNodeIsProbedWithItsConfiguredVariables() throws Exception {
        var jenkins = controller.jenkins();
        assertThat(labels(jenkins)).contains("os-linux");
        var variables = new EnvironmentVariablesNodeProperty();
        variables.getEnvVars().putAll(controller.newMachine().nvidia(H100, 1).environment());
        assertThat(matches("nvidia-h100-80gb-hbm3", jenkins)).isFalse();
        jenkins.getNodeProperties().add(variables);
        probe(jenkins);
        assertThat(matches("nvidia-h100-80gb-hbm3", jenkins)).isTrue();

        jenkins.getNodeProperties().remove(variables);
        Fleet.get().disconnected("");
        probe(jenkins);
    }

    @Test
    void aFaultyCardIsWithdrawnWithItsLabelsAndReturnsByItself() throws Exception {
        var machine = controller.newMachine().nvidia(A100, 1).nvidia(H100, 1);
        var agent = controller.agent("flaky", machine, 2);
        var monitor = ExtensionList.lookupSingleton(BrokenCardsMonitor.class);
        assertThat(List.of(matches("sm_90", agent), matches("!sm_90", agent), monitor.isActivated()))
                .containsExactly(true, false, false);

        machine.lost(1, true);
        probe(agent);
        assertThat(List.of(matches("sm_90", agent), matches("!sm_90", agent), monitor.isActivated()))
                .containsExactly(false, true, true);
        controller.build(Result.SUCCESS, "gpuNode(label: 'sm_80') {}");
        var waiting = controller.start(
                "parallel queued: { gpuNode(label: 'sm_90') {} }, local: { node('flaky') { withGpu(label: 'sm_90') {} } }");
        j.waitForMessage("matching cards are faulty or out of service", waiting);

        machine.lost(1, false);
        ExtensionList.lookupSingleton(Prober.PeriodicProbe.class).doRun();
        j.assertBuildStatusSuccess(j.waitForCompletion(waiting));
        assertThat(monitor.isActivated()).isFalse();
    }

    @Test
    void aCardThatFailsABuildIsNotGivenToTheNext() throws Exception {
        var machine = controller.newMachine().nvidia(A100, 1);
        controller.agent("failing", machine, 2);
        var first = controller.start("gpuNode(label: 'failing') { semaphore 'crash'; error 'kernel crashed' }");
        SemaphoreStep.waitForStart("crash/1", first);
        var next = controller.start("gpuNode(label: 'failing') {}");
        awaitQueued("in use");
        machine.set(0, "gpu_recovery_action", "Reset");
        SemaphoreStep.success("crash/1", null);
        awaitQueued("faulty or out of service");
        j.assertLogNotContains("Leased", next);
    }

    @Test
    void aHungDriverBlocksNoBuildAndItsProbesDoNotPileUp() throws Exception {
        System.setProperty(Prober.class.getName() + ".deadlineSeconds", "2");
        Path calls = controller.newFolder().resolve("calls");
        var machine = controller
                .newMachine()
                .amd(MI210, 1)
                .program("nvidia-smi", "#!/bin/sh\necho >> '" + calls + "'\nexec sleep 600\n");
        var agent = controller.agent("hung", machine, 1);
        var run = controller.build(
                Result.FAILURE, "gpuNode(label: 'amd') { echo 'amd works'; withGpu(label: 'nvidia') {} }");
        assertThat(JenkinsRule.getLog(run)).contains("amd works", "the driver may be hung");

        probe(agent);
        Files.delete(calls);
        Stream.generate(() -> Prober.get().probe(agent.toComputer()))
                .limit(50)
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(Files.readAllLines(calls)).hasSizeBetween(1, 3);
    }

    @Test
    void aNodeCanOptOutAndBackIn() throws Exception {
        var agent = controller.agent("private", controller.newMachine().nvidia(A100, 1), 1);
        var property = new GpuNodeProperty();
        property.setDisabled(true);
        property.setBuildsPerCard(3);
        agent.getNodeProperties().add(property);
        await("its labels are gone", () -> labels(agent).equals(Set.of("private")));
        j.assertEqualDataBoundBeans(property, GpuNodeProperty.of(j.configRoundtrip(agent)));
        j.assertLogContains("has not been probed", controller.build(Result.FAILURE, "node('private') { withGpu {} }"));

        controller.jenkins().getNode("private").getNodeProperties().clear();
        controller.jenkins().getNode("private").save();
        controller.build(Result.SUCCESS, "gpuNode(label: 'private') {}");
    }
}
