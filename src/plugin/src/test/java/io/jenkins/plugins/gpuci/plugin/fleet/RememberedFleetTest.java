package io.jenkins.plugins.gpuci.plugin.fleet;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.H100;
import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.slaves.DumbSlave;
import hudson.slaves.JNLPLauncher;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What outlasts a restart, and what a damaged file costs. */
class RememberedFleetTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static Path home() {
        return controller.jenkins().getRootDir().toPath();
    }

    static Path inventoryOf(String node) {
        return home().resolve("nodes/" + node + "/gpu-ci-inventory.json");
    }

    static HtmlPage page(String path) throws Exception {
        return controller.rule().createWebClient().withJavaScriptEnabled(false).goTo(path);
    }

    /** An agent that was probed once, and has no process. */
    static Node offlineAgent(String name) throws Exception {
        var agent = new DumbSlave(name, "/unused", new JNLPLauncher());
        controller.jenkins().addNode(agent);
        Fleet.get()
                .probed(
                        name,
                        MachineProbe.inventory(
                                Host.of(controller.newMachine().nvidia(H100, 1).environment())));
        Fleet.get().disconnected(name);
        return agent;
    }

    @Test
    void anOnDemandAgentWakesForItsCardsAfterARestart() throws Exception {
        var machine = controller.newMachine().nvidia(A100, 2);
        var agent = controller.agent("sleepy", machine, 1);
        OutOfService.get().takeOut(machine.nvidiaId(0), "noisy fan \uFFFF \uD800");
        agent.setRetentionStrategy(new RetentionStrategy.Demand(0, 10));
        controller.jenkins().updateNode(agent);
        Fleet.get().probeFailed("sleepy", "It is shutting down");
        agent.toComputer().disconnect(null).get();
        var longAgo = FileTime.fromMillis(0);
        Files.setLastModifiedTime(inventoryOf("sleepy"), longAgo);

        controller.restart();
        var woken = (DumbSlave) controller.jenkins().getNode("sleepy");
        assertThat(Fleet.get().report("sleepy").orElseThrow().connected()).isFalse();
        assertThat(FleetTest.matches("sm_80 && os-linux", woken)).isTrue();
        assertThat(page("gpus/").asNormalizedText()).contains(machine.nvidiaId(1), "noisy fan ? ?");
        assertThat(page("computer/sleepy/gpus/").asNormalizedText()).contains("is not connected", "noisy fan");

        var run = controller.start("gpuNode(label: 'sm_80') {}");
        var demand = (RetentionStrategy.Demand) woken.getRetentionStrategy();
        await("it is launched", () -> {
            Queue.withLock(() -> demand.check(woken.getComputer()));
            return woken.getComputer().isOnline();
        });
        controller.rule().assertBuildStatusSuccess(controller.rule().waitForCompletion(run));
        controller.rule().assertLogContains(machine.nvidiaId(1), run);
        Cards.probe(woken);
        assertThat(Files.getLastModifiedTime(inventoryOf("sleepy"))).isEqualTo(longAgo);
    }

    @Test
    void theMemoryFollowsARenameAndEndsWithTheNode() throws Exception {
        var renamed = new DumbSlave("after", "/unused", new JNLPLauncher());
        controller.jenkins().getNodesObject().replaceNode(offlineAgent("before"), renamed);
        await("it is saved under the new name", () -> Files.exists(inventoryOf("after")));
        assertThat(FleetTest.matches("sm_90", renamed)).isTrue();
        assertThat(Fleet.get().report("before")).isEmpty();

        controller.jenkins().removeNode(renamed);
        assertThat(controller.jenkins().getLabel("sm_90").getNodes()).isEmpty();
        controller.jenkins().addNode(new DumbSlave("after", "/unused", new JNLPLauncher()));
        Fleet.get().reconsiderAll();
        assertThat(Fleet.get().report("after")).isEmpty();
    }

    @Test
    void damagedFilesAreSetAsideAndCostOnlyWhatTheyHeld() throws Exception {
        offlineAgent("whole");
        offlineAgent("damaged");
        Files.writeString(
                inventoryOf("damaged"), Files.readString(inventoryOf("damaged")).substring(0, 100));
        Files.writeString(home().resolve("gpu-ci-out-of-service.xml"), "");
        Files.writeString(home().resolve(DetectionConfiguration.class.getName() + ".xml"), "<img src=x");

        controller.restart();
        var manage = page("manage/");
        assertThat(manage.asNormalizedText())
                .contains(
                        "gpu-ci-out-of-service.xml.unreadable",
                        "damaged/gpu-ci-inventory.json.unreadable",
                        "DetectionConfiguration.xml.unreadable");
        assertThat(new DamagedFiles().getFiles()).containsKey(home().resolve("gpu-ci-out-of-service.xml.unreadable"));
        var client = controller.rule().createWebClient().withJavaScriptEnabled(false);
        var button = manage.getFullyQualifiedUrl(
                manage.getFormByName("deleteDamagedGpuFiles").getActionAttribute());
        client.getPage(client.addCrumb(new WebRequest(button, HttpMethod.POST)));
        assertThat(home().resolve("gpu-ci-out-of-service.xml.unreadable")).doesNotExist();
        assertThat(ExtensionList.lookupSingleton(DamagedFiles.class).isActivated())
                .isFalse();
        assertThat(controller.jenkins().getLabel("sm_90").getNodes())
                .extracting(Node::getNodeName)
                .containsExactly("whole");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<ROOT><reasonsByCard><entry><string>GPU-1</string><str", "<html/>", "\0\0\0"})
    void anyOtherDamageToTheCardsOutOfServiceIsSetAsideToo(String content) throws Exception {
        Path file = home().resolve("gpu-ci-out-of-service.xml");
        String saved = content.replace("ROOT", OutOfService.class.getName());
        Files.writeString(file, saved);
        new OutOfService();
        assertThat(Path.of(file + ".unreadable")).hasContent(saved);
        ExtensionList.lookupSingleton(DamagedFiles.class).doDelete();
    }
}
