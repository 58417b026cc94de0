package io.jenkins.plugins.gpuci.plugin.caches;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hudson.model.Computer;
import hudson.model.Result;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.Packed;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.PinnedChecksum;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** A cell's workspace, its ccache and its kernels' folders, on an agent whose own ccache is too old. */
class CellCachesTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    private static final String ARCHIVE = "ccache-4.13.6-linux-x86_64-musl-static.tar.gz";

    private Path root;

    @BeforeEach
    void connect() throws Exception {
        FakeGpuMachine machine = controller.newMachine().program("ccache", "#!/bin/sh\necho ccache version 3.7");
        root = Path.of(controller.agent("agent", machine, 2).getRemoteFS());
    }

    private WorkflowJob job(String options) throws Exception {
        return controller.commit(
                controller.pipeline(""), "@Library('gpu-ci') _\ngpuPipeline(test: false, " + options + ")");
    }

    private static String log(WorkflowJob job) throws Exception {
        return JenkinsRule.getLog(controller.rule().buildAndAssertSuccess(job));
    }

    private List<String> workspaces() {
        return Stream.of(root.resolve("workspace").toFile().list())
                .filter(name -> !name.endsWith("@tmp"))
                .toList();
    }

    @Test
    void aCellBuildsAtItsOwnPathAndItsFilesGoBackToTheJobAfterAFailureToo() throws Exception {
        WorkflowJob job = job(
                "cells: [[name: 'one']], build: { sh 'echo \"<$PWD $WORKSPACE $WORKSPACE_TMP>\"; touch made; false' }");
        WorkflowRun run = controller.rule().buildAndAssertStatus(Result.FAILURE, job);

        String path = root + "/workspace/" + job.getName() + "@cell-one";
        assertThat(JenkinsRule.getLog(run)).contains("<" + path + " " + path + " " + path + "@tmp>");
        assertThat(workspaces()).containsExactly(job.getName());
        assertThat(root.resolve("workspace/" + job.getName() + "/made")).exists();
    }

    @Test
    void twoBuildsOfACellHaveAPathEachThroughARestart() throws Exception {
        WorkflowJob job = job("cells: [[name: 'one']], build: { sh 'echo $BUILD_NUMBER >mine';"
                + " semaphore 'built'; sh 'echo \"<${PWD##*/} $(cat mine)>\"' }");
        WorkflowRun first = job.scheduleBuild2(0).waitForStart();
        SemaphoreStep.waitForStart("built/1", first);
        controller.restart();
        first = Controller.reloaded(first);
        WorkflowRun second = first.getParent().scheduleBuild2(0).waitForStart();
        SemaphoreStep.waitForStart("built/2", second);
        SemaphoreStep.success("built/1", null);
        SemaphoreStep.success("built/2", null);

        for (WorkflowRun run : List.of(first, second)) {
            controller.rule().assertBuildStatusSuccess(controller.rule().waitForCompletion(run));
        }
        assertThat(JenkinsRule.getLog(first)).contains("<" + job.getName() + "@cell-one 1>");
        assertThat(JenkinsRule.getLog(second))
                .contains("<" + job.getName() + "@cell-one@2 2>", "since another build had");
        assertThat(workspaces()).noneMatch(name -> name.contains("@cell-one"));
    }

    @Test
    void whatWasBuiltAtAPathIsTestedThereThoughItMustWaitForIt() throws Exception {
        WorkflowJob job = controller.pipeline(
                """
                node {
                    gpuCiCaches(compilers: false, cell: 'one', builtIn: "%s/workspace/${JOB_NAME}@cell-one@2") {
                        echo "<${WORKSPACE.tokenize('/').last()}>"
                        semaphore 'testing'
                    }
                }"""
                        .formatted(root));
        WorkflowRun first = job.scheduleBuild2(0).waitForStart();
        SemaphoreStep.waitForStart("testing/1", first);
        WorkflowRun second = job.scheduleBuild2(0).waitForStart();
        controller.rule().waitForMessage("Waiting for " + first.getExternalizableId() + " to leave", second);
        SemaphoreStep.success("testing/2", null);
        SemaphoreStep.success("testing/1", null);

        for (WorkflowRun run : List.of(first, second)) {
            controller.rule().assertBuildStatusSuccess(controller.rule().waitForCompletion(run));
            assertThat(JenkinsRule.getLog(run)).contains("<" + job.getName() + "@cell-one@2>");
        }
    }

    @Test
    void whatALostAgentKeptIsRemovedWhenItConnectsAgain() throws Exception {
        WorkflowRun run = job("cells: [[name: 'one']], build: { semaphore 'lost' }")
                .scheduleBuild2(0)
                .waitForStart();
        SemaphoreStep.waitForStart("lost/1", run);
        Computer agent = controller.jenkins().getComputer("agent");
        agent.disconnect(null).get();
        run.doStop();
        controller.rule().waitForCompletion(run);
        assertThat(workspaces()).anyMatch(name -> name.contains("@cell-one"));

        agent.connect(false).get();
        assertThat(root.resolve("workspace").toFile().list()).noneMatch(name -> name.contains("@cell-one"));
    }

    @Test
    void whatAKilledBuildLeftIsReplaced() throws Exception {
        WorkflowJob job = job("cells: [[name: 'one']], build: { sh 'test ! -e left; echo \"<${PWD##*/}>\"' }");
        Path place = Files.createDirectories(root.resolve("workspace/" + job.getName() + "@cell-one"));
        Files.writeString(place.resolve("left"), "");
        Files.writeString(Path.of(place + "@owner"), "7 deleted-job#3");
        assertThat(log(job)).contains("<" + job.getName() + "@cell-one>");
    }

    @Test
    void kernelsAreCachedInTheStoreUnlessTheBuildNamesAFolder() throws Exception {
        String log = log(job("cells: [[name: 'one']], environment: [CUDA_CACHE_PATH: '/theirs'],"
                + " build: { sh 'echo \"<$CUDA_CACHE_PATH $TRITON_CACHE_DIR>\"' }"));
        assertThat(log).contains("</theirs " + root + "/tools/gpu-ci/build-caches/triton/20");
    }

    @Test
    void ccacheComesFromTheMirrorAndItsLackIsToldOnce() throws Exception {
        WorkflowJob job = job("cells: [[name: 'one'], [name: 'two']], build: { sh 'ccache --version; ccache true' }");
        String before = System.setProperty(BuildCaches.OWN_ONLY, "false");
        try (LoopbackMirror mirror = new LoopbackMirror()) {
            ToolchainConfiguration.get().setMirrors(List.of(new ToolchainMirror("ccache", mirror.url(""))));
            ToolchainConfiguration.get().setDownloadOnController(true);
            assertThat(log(job))
                    .containsOnlyOnce("Building without a compiler cache")
                    .contains("HTTP 404");

            byte[] archive = new Packed("top/")
                    .script("ccache", "echo ccache version 4.13.6")
                    .as(ARCHIVE);
            mirror.put("v4.13.6/" + ARCHIVE, archive);
            ToolchainConfiguration.get().setChecksums(List.of(new PinnedChecksum(ARCHIVE, Packed.sha256(archive))));
            assertThat(log(job)).contains("ccache version 4.13.6").doesNotContain("Building without");
        } finally {
            System.setProperty(BuildCaches.OWN_ONLY, before);
        }
    }

    @Test
    void theSettingsSurviveTheFormAndARestartAndARefusedOneChangesNothing() throws Exception {
        CompilerCacheConfiguration settings = CompilerCacheConfiguration.get();
        settings.setStorage(" redis://cache.invalid ");
        settings.setCredentialsId("writer");
        settings.setReadCredentialsId("reader");
        assertThatThrownBy(() -> settings.setStorage("redis://u:secret@cache.invalid"))
                .hasMessageContaining("holds a login");
        controller.rule().configRoundtrip();
        controller.restart();

        CompilerCacheConfiguration saved = CompilerCacheConfiguration.get();
        assertThat(List.of(saved.getStorage(), saved.getCredentialsId(), saved.getReadCredentialsId()))
                .containsExactly("redis://cache.invalid", "writer", "reader");
    }
}
