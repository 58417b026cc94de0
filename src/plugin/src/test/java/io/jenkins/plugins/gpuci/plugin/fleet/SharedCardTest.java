package io.jenkins.plugins.gpuci.plugin.fleet;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Node;
import hudson.security.ACL;
import hudson.security.AuthorizationStrategy;
import hudson.slaves.DumbSlave;
import hudson.slaves.JNLPLauncher;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.net.URL;
import java.util.List;
import java.util.Set;
import jenkins.model.Jenkins;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

class SharedCardTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    final JenkinsRule j = controller.rule();

    @Test
    void aCardThatTwoNodesReportIsWithdrawnOnlyByWhoMayConfigureBoth() throws Exception {
        var jenkins = controller.jenkins();
        var machine = controller.newMachine().nvidia(A100, 1);
        for (String name : List.of("mine", "theirs")) {
            jenkins.addNode(new DumbSlave(name, "/unused", new JNLPLauncher()));
            Fleet.get().probed(name, MachineProbe.inventory(Host.of(machine.environment())));
        }
        Fleet.get().disconnected("theirs");
        jenkins.setSecurityRealm(j.createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new OwnersOfNodes());
        String query = "?id=" + machine.nvidiaId(0);
        assertThat(post("mine", "computer/mine/gpus/takeOutOfService" + query)).isEqualTo(403);
        assertThat(FleetTest.labels(jenkins.getNode("theirs"))).contains("gpu");
        assertThat(post("mine-theirs", "computer/mine/gpus/takeOutOfService" + query))
                .isEqualTo(200);
        assertThat(post("mine", "computer/mine/gpus/putBack" + query)).isEqualTo(403);
        assertThat(FleetTest.labels(jenkins.getNode("theirs"))).doesNotContain("gpu");
    }

    int post(String user, String path) throws Exception {
        return j.createWebClient()
                .withThrowExceptionOnFailingStatusCode(false)
                .withJavaScriptEnabled(false)
                .withBasicApiToken(user)
                .getPage(new WebRequest(new URL(j.getURL(), path), HttpMethod.POST))
                .getWebResponse()
                .getStatusCode();
    }

    /** Everyone may read, and configure the nodes that their name lists. */
    static final class OwnersOfNodes extends AuthorizationStrategy {
        @Override
        public ACL getRootACL() {
            return ACL.lambda2((user, permission) -> permission == Jenkins.READ);
        }

        @Override
        public ACL getACL(Node node) {
            return ACL.lambda2((user, permission) -> permission == Jenkins.READ
                    || List.of(user.getName().split("-")).contains(node.getNodeName()));
        }

        @Override
        public Set<String> getGroups() {
            return Set.of();
        }
    }
}
