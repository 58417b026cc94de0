package io.jenkins.plugins.gpuci.plugin.tools;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hudson.model.Result;
import hudson.slaves.DumbSlave;
import hudson.slaves.EnvironmentVariablesNodeProperty;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** Installs that are shared, interrupted and evicted. */
class AgentStoreTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final Vendors vendors = new Vendors();
    static DumbSlave agent;
    static JenkinsRule j;

    @BeforeAll
    static void connectAnAgent() throws Exception {
        j = controller.rule();
        agent = controller.agent("box", controller.newMachine().nvidia(FakeGpuMachine.A100, 1), 4);
    }

    @BeforeEach
    void useTheMirror() {
        vendors.configure();
    }

    @AfterEach
    void nothingStaysHeld() throws Exception {
        await("no toolchain is held", () -> AgentStore.list(agent).stream().noneMatch(StoredToolchain::inUse));
    }

    @AfterAll
    static void stopTheMirror() {
        vendors.close();
    }

    static String onAgent(Result expected, String script) throws Exception {
        return JenkinsRule.getLog(controller.build(expected, "node('box') {\n" + script + "\n}"));
    }

    @Test
    void installsOnceForAllJobsAndRecordsTheUse() throws Exception {
        vendors.nvidia.standIn("11.8.0");
        var script = "withCuda('11.8') { sh 'nvcc --version' }; echo \"after: ${env.GPU_CI_CUDA_VERSION}\"";
        assertThat(onAgent(Result.SUCCESS, script))
                .containsSubsequence(
                        "Installing CUDA 11.8.0 from vendor",
                        "Using CUDA 11.8.0 from vendor in " + agent.getRemoteFS() + "/tools/gpu-ci/",
                        "release 11.8.0",
                        "after: null");

        vendors.server.requests().clear();
        var second = controller.build(Result.SUCCESS, "node('box') {" + script + "}");
        assertThat(JenkinsRule.getLog(second)).contains("release 11.8.0").doesNotContain("Installing");
        assertThat(vendors.server.requests()).isEmpty();
        assertThat(second.getAction(BuildUsage.class).getToolchains())
                .map(used -> List.of(used.node, used.kind, used.version, used.source))
                .containsExactly(List.of("box", "cuda", "11.8.0", "vendor"));
        var browser = controller.rule().createWebClient().withJavaScriptEnabled(false);
        for (String page : List.of(second.getUrl() + "gpus/", "computer/box/gpus/")) {
            assertThat(browser.goTo(page).getElementById("gpu-toolchains").asNormalizedText())
                    .contains("Toolchain", "Source", "cuda 11.8.0", "vendor");
            assertThat(controller.rule().getJSON(page + "api/json").getContentAsString())
                    .contains("\"kind\":\"cuda\"", "\"version\":\"11.8.0\"");
        }
    }

    @Test
    void aBuildCannotMoveTheStore() throws Exception {
        assertThat(onAgent(Result.SUCCESS, "withEnv([\"GPU_CI_HOME=${pwd()}\"]) { withCuda('12.1') {} }"))
                .contains(" in " + agent.getRemoteFS() + "/tools/gpu-ci/");
    }

    @Test
    void aStalledInstallBlocksNothingAndCanBeAborted() throws Exception {
        vendors.nvidia.standIn("12.2.0");
        vendors.server.fail("cuda_nvcc", 1, LoopbackMirror.Fault.stallAfter(10));
        var run = controller.start(
                """
                node('box') {
                    parallel a: { withCuda('12.2.0') { echo 'inside' } }, b: { semaphore 'other'; echo 'goes on' }
                }""");
        await("the download begins", () -> vendors.wasAskedFor("cuda_nvcc"));
        SemaphoreStep.success("other/1", null);
        j.waitForMessage("goes on", run);

        run.doStop();

        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(run));
        assertThat(JenkinsRule.getLog(run)).doesNotContain("inside", "Exception", "\tat ");
        assertThat(AgentStore.list(agent)).noneMatch(stored -> stored.version().equals("12.2.0"));
        assertThat(onAgent(Result.SUCCESS, "withCuda('12.2.0') { sh 'nvcc' }"))
                .contains("Installing CUDA 12.2.0", "release 12.2.0");
    }

    @Test
    void isHeldAgainstEvictionForItsBlockOnly() throws Exception {
        vendors.nvidia.standIn("12.3.0").standIn("12.5.0").standIn("12.6.0");
        ToolchainConfiguration.get().setStoreLimit("0.001kB");
        var holder = controller.start("node('box') { withCuda('12.3.0') { semaphore 'in' }; semaphore 'out' }");
        SemaphoreStep.waitForStart("in/1", holder);
        onAgent(Result.SUCCESS, "withCuda('12.5.0') {}");
        assertThat(AgentStore.list(agent)).map(StoredToolchain::version).containsExactlyInAnyOrder("12.3.0", "12.5.0");

        SemaphoreStep.success("in/1", null);
        SemaphoreStep.waitForStart("out/1", holder);
        nothingStaysHeld();
        assertThat(onAgent(Result.SUCCESS, "withCuda('12.6.0') {}")).contains("Evicted CUDA 12.3.0");
    }

    @Test
    void anAgentLostDuringTheInstallIsRetriedAndLeaksNoVariable() throws Exception {
        vendors.nvidia.standIn("12.4.0");
        vendors.server.fail("cuda_nvcc", 1, LoopbackMirror.Fault.stallAfter(10));
        var run = controller.start(
                """
                retry(count: 2, conditions: [agent()]) {
                    node('box') { withEnv(['TOKEN=s3cr3t']) { withCuda('12.4.0') { sh 'nvcc' } } }
                }""");
        await("the download begins", () -> vendors.wasAskedFor("cuda_nvcc"));

        agent.toComputer().disconnect(null).get();
        j.waitOnline(agent);

        assertThat(JenkinsRule.getLog(j.assertBuildStatusSuccess(j.waitForCompletion(run))))
                .contains("Retrying", "release 12.4.0")
                .doesNotContain("s3cr3t");
    }

    @Test
    void aHardKillEndsTheHold() throws Exception {
        var run = controller.start("node('box') { withCuda('12.1') { semaphore 'killed' } }");
        SemaphoreStep.waitForStart("killed/1", run);
        assertThat(AgentStore.list(agent)).anyMatch(StoredToolchain::inUse);
        run.doKill();
        nothingStaysHeld();
    }

    @Test
    void threeBranchesShareOneInstall() throws Exception {
        vendors.nvidia.standIn("12.8.0");
        assertOneInstallFor("12.8.0", "box", "box", "box");
    }

    @Test
    void twoAgentsThatShareAStoreShareOneInstall() throws Exception {
        vendors.nvidia.standIn("12.9.0");
        Path shared = controller.newFolder().resolve("shared store");
        controller.agent("first", Map.of("GPU_CI_HOME", shared.toString()), 2);
        var second = controller.agent("second", Map.of(), 1);
        second.getNodeProperties()
                .add(new EnvironmentVariablesNodeProperty(
                        new EnvironmentVariablesNodeProperty.Entry("GPU_CI_HOME", shared.toString())));

        assertOneInstallFor("12.9.0", "first", "second", "first");

        assertThat(AgentStore.list(second)).singleElement().matches(stored -> stored.home()
                .startsWith(shared + "/"));
        second.toComputer().disconnect(null).get();
        assertThatThrownBy(() -> AgentStore.list(second))
                .isInstanceOf(IOException.class)
                .hasMessage("second is offline");
    }

    static void assertOneInstallFor(String release, String... nodes) throws Exception {
        // Slow enough that every branch arrives while the first is installing.
        vendors.server.limit(0, Duration.ofMillis(500));
        var run = controller.build(
                Result.SUCCESS,
                """
                def branches = [:]
                '%s'.split().eachWithIndex { name, i ->
                    branches["branch $i"] = {
                        node(name) { withCuda('%s') { sh 'nvcc && test -f "$CUDA_PATH/include/thrust/version.h"' } }
                    }
                }
                parallel branches"""
                        .formatted(String.join(" ", nodes), release));
        assertThat(JenkinsRule.getLog(run)).containsOnlyOnce("Installing CUDA");
        assertThat(vendors.server.requests())
                .map(LoopbackMirror.Request::path)
                .filteredOn(path -> path.endsWith(".tar.xz"))
                .hasSize(3)
                .doesNotHaveDuplicates();
    }
}
