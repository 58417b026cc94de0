package io.jenkins.plugins.gpuci.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.jvnet.hudson.test.JenkinsRule;

class ManualExamplesTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @BeforeAll
    static void setUpAsTheManualSays() throws Exception {
        ConfigurationAsCode.get()
                .configure(Checkout.root().resolve("jenkinsfiles/jenkins.yaml").toString());
    }

    static Stream<String> jenkinsfiles() throws IOException {
        return Manual.examples("groovy");
    }

    static Stream<String> configurations() throws IOException {
        return Manual.examples("yaml");
    }

    /** There is no agent, so an example that Jenkins accepts gets as far as the queue, and downloads nothing. */
    @ParameterizedTest
    @MethodSource("jenkinsfiles")
    void aJenkinsfileGetsAsFarAsAskingForAnAgent(String example) throws Exception {
        var run = controller
                .commit(controller.pipeline(""), example)
                .scheduleBuild2(0)
                .waitForStart();
        Controller.await(
                "it waits or ends",
                () -> !run.isBuilding() || !controller.jenkins().getQueue().isEmpty());
        assertThat(run.isBuilding()).as(JenkinsRule.getLog(run)).isTrue();
        run.doStop();
        controller.rule().assertBuildStatus(Result.ABORTED, controller.rule().waitForCompletion(run));
    }

    @ParameterizedTest
    @MethodSource("configurations")
    void aConfigurationLoads(String example) throws Exception {
        Path file = Files.writeString(controller.newFolder().resolve("jenkins.yaml"), example);
        assertThat(ConfigurationAsCode.get().checkWith(io.jenkins.plugins.casc.yaml.YamlSource.of(file)))
                .isEmpty();
    }
}
