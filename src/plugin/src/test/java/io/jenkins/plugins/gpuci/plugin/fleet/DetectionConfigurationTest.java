package io.jenkins.plugins.gpuci.plugin.fleet;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hudson.util.FormValidation;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DetectionConfigurationTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    final DetectionConfiguration configuration = DetectionConfiguration.get();

    @Test
    void onlyTheNodesThatMatchByTheirOwnLabelsAreProbed() throws Exception {
        configuration.setNodes("pool || nvidia");
        var agent = controller.agent("box", controller.newMachine().nvidia(A100, 1), 1);
        assertThat(FleetTest.labels(agent)).containsExactly("box");
        assertThat(FleetTest.labels(controller.jenkins())).containsExactly("built-in");

        agent.setLabelString("pool");
        controller.jenkins().updateNode(agent);
        await("it is probed", () -> FleetTest.matches("sm_80", agent));
        agent.setLabelString("");
        controller.jenkins().updateNode(agent);
        await("it is left alone", () -> !FleetTest.matches("sm_80", agent));

        configuration.setNodes("box");
        await(
                "it is probed again",
                () -> Fleet.get().report("box").filter(NodeReport::connected).isPresent());
    }

    @Test
    void survivesCodeTheFormAndARestart() throws Exception {
        var code = Files.writeString(
                controller.newFolder().resolve("jenkins.yaml"),
                "unclassified:\n  gpuDetection:\n    nodes: '!small-pod'\n");
        ConfigurationAsCode.get().configure(code.toString());
        controller.rule().configRoundtrip();
        assertThat(new DetectionConfiguration().getNodes()).isEqualTo("!small-pod");
        var exported = new ByteArrayOutputStream();
        ConfigurationAsCode.get().export(exported);
        assertThat(exported.toString(StandardCharsets.UTF_8)).contains("gpuDetection:\n    nodes: \"!small-pod\"");
    }

    @Test
    void aMistakeIsNamedAndChangesNothing() throws Exception {
        configuration.setNodes("pool");
        assertThatThrownBy(() -> configuration.setNodes("pool &&")).hasMessageContaining("where a label belongs");
        assertThat(configuration.getNodes()).isEqualTo("pool");
        assertThat(configuration.doCheckNodes("pool &&").kind).isEqualTo(FormValidation.Kind.ERROR);
        assertThat(configuration.doCheckNodes("os-linux").kind).isEqualTo(FormValidation.Kind.WARNING);
        assertThat(configuration.doCheckNodes("built-in").kind).isEqualTo(FormValidation.Kind.OK);
    }
}
