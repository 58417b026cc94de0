package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Computer;
import hudson.model.Result;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** How a cell gets from the agent that compiles to one with cards. The cards and the compilers are stand-ins. */
class BuildOnFlowTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static LoopbackMirror mirror;
    static ProjectJobs jobs;

    @BeforeAll
    static void setUpAFleet() throws Exception {
        jobs = ProjectJobs.on(controller);
        mirror = new LoopbackMirror();
        String cuda = new NvidiaLayout(mirror).standIn("13.0.2").url();
        ToolchainConfiguration.get().setMirrors(List.of(new ToolchainMirror("cuda", cuda)));
        controller.agent("builder", controller.newMachine(), 1);
        controller.agent("hopper", controller.newMachine().nvidia(FakeGpuMachine.H100, 1), 2);
    }

    @AfterAll
    static void stopTheMirror() {
        mirror.close();
    }

    private static WorkflowRun start(String options) throws Exception {
        String jenkinsfile =
                """
                @Library('gpu-ci') _
                gpuPipeline(cuda: 13, buildOn: 'builder', build: { sh 'echo "compiled for $CUDAARCHS, or $TORCH_CUDA_ARCH_LIST" | tee made.txt' }, %s)"""
                        .formatted(options);
        return jobs.create(Map.of("Jenkinsfile", jenkinsfile)).scheduleBuild2(0).waitForStart();
    }

    private static String waitFor(Path file) {
        return "sh 'echo waiting; until test -e \"" + file + "\"; do sleep 0.1; done'";
    }

    private static String finish(WorkflowRun run, Result expected) throws Exception {
        return JenkinsRule.getLog(
                controller.rule().assertBuildStatus(expected, controller.rule().waitForCompletion(run)));
    }

    @Test
    void itWaitsWithNoExecutorAndGivesTheCardBackBeforeAfterTests() throws Exception {
        Path go = controller.newFolder().resolve("go");
        Path end = go.resolveSibling("end");
        WorkflowRun holder = controller.start("gpuNode { " + waitFor(go) + " }");
        controller.rule().waitForMessage("waiting", holder);

        WorkflowRun run = start(
                """
                test: { sh 'cat made.txt; echo "$GPU_CI_DEVICES" > card.txt' }, artifacts: '*.txt',
                afterTests: { sh 'grep GPU- card.txt; echo "after [$GPU_CI_DEVICES]"'; %s }"""
                        .formatted(waitFor(end)));
        Controller.await(
                "the cell waits for a card", () -> Leases.view().requests().size() == 1);
        Controller.await("only the holder has an executor", () -> busyExecutors() == 1);

        Files.createFile(go);
        controller.rule().waitForMessage("after []", run);
        Controller.await("the card is free", () -> Leases.view().leases().isEmpty());
        Files.createFile(end);
        assertThat(finish(run, Result.SUCCESS))
                .containsSubsequence(
                        "Running on builder", "compiled for 90, or 9.0+PTX", "Running on hopper", "compiled for 90");
        assertThat(run.getArtifacts())
                .extracting(artifact -> artifact.relativePath)
                .containsExactlyInAnyOrder("cuda-13/made.txt", "cuda-13/card.txt");
    }

    @Test
    void anOfflineCardIsCompiledForAndALostTestAgentCausesNoSecondCompile() throws Exception {
        FakeGpuMachine turing = controller.newMachine().nvidia(FakeGpuMachine.T4, 1);
        DumbSlave doomed = controller.agent("doomed", turing, 1);
        Computer spare = controller.jenkins().getComputer("hopper");
        spare.disconnect(null).get();

        WorkflowRun run =
                start("test: { sh 'cat made.txt; test $NODE_NAME = hopper || { echo hanging; sleep 120; }' }");
        controller.rule().waitForMessage("+ sleep 120", run);
        spare.connect(false).get();
        controller.jenkins().removeNode(doomed);

        String log = finish(run, Result.SUCCESS);
        assertThat(log).containsOnlyOnce("Running on builder").containsPattern("compiled for (75;90|90;75)");
        assertThat(log).containsSubsequence("Running on doomed", "Retrying", "Running on hopper");
    }

    @Test
    void aRestartInTheLeaseKeepsTheCardAndThenGivesItBack() throws Exception {
        Path go = controller.newFolder().resolve("go");
        WorkflowRun before = start("test: { " + waitFor(go) + "; sh 'echo \"still $GPU_CI_DEVICES\"' },"
                + " afterTests: { withGpu { echo 'leased anew' } }");
        controller.rule().waitForMessage("+ echo waiting", before);
        WorkflowRun run = restartUnder(before);
        assertThat(Leases.view().leases()).hasSize(1);
        Files.createFile(go);

        assertThat(finish(run, Result.SUCCESS)).containsSubsequence("still GPU-", "Leased", "leased anew");
    }

    @Test
    void aRestartInTheWaitForACardCausesNoSecondCompile() throws Exception {
        Path go = controller.newFolder().resolve("go");
        controller.rule().waitForMessage("waiting", controller.start("gpuNode { " + waitFor(go) + " }"));
        WorkflowRun before = start("test: { sh 'cat made.txt; echo \"on $GPU_CI_DEVICES\"' }");
        Controller.await(
                "the cell waits for a card", () -> Leases.view().requests().size() == 1);
        WorkflowRun run = restartUnder(before);
        Controller.await("the cell waits again", () -> Leases.view().requests().size() == 1);
        Files.createFile(go);

        assertThat(finish(run, Result.SUCCESS))
                .containsOnlyOnce("Running on builder")
                .containsSubsequence("Resuming build", "Running on hopper", "compiled for 90", "on GPU-");
    }

    @Test
    void anotherBuildHasTheCardDuringTheTransfer() throws Exception {
        KeptStashes stashes = KeptStashes.install(controller.newFolder());
        CountDownLatch transfer = stashes.holdTransfers();
        WorkflowRun run = start("test: { sh 'cat made.txt' }");
        controller.rule().waitForMessage("[Pipeline] unstash", run);
        assertThat(Leases.view().leases()).isEmpty();
        controller.build(Result.SUCCESS, "gpuNode {}");
        transfer.countDown();
        assertThat(finish(run, Result.SUCCESS)).containsSubsequence("Unpacked", "Leased", "compiled for 90");
    }

    @Test
    void cellsGoToTheAgentWhoseCardIsFree() throws Exception {
        controller.agent("second", controller.newMachine().nvidia(FakeGpuMachine.H100, 1), 2);
        for (List<String> busyAndFree : List.of(List.of("hopper", "second"), List.of("second", "hopper"))) {
            Path go = controller.newFolder().resolve("go");
            WorkflowRun holder = controller.start("gpuNode('%s') { %s }".formatted(busyAndFree.get(0), waitFor(go)));
            controller.rule().waitForMessage("waiting", holder);
            assertThat(finish(start("test: { echo \"tested on $NODE_NAME\" }"), Result.SUCCESS))
                    .contains("tested on " + busyAndFree.get(1));
            Files.createFile(go);
            finish(holder, Result.SUCCESS);
        }
    }

    @Test
    void theStashIsEmptiedWhetherTheCellPassesFailsOrIsStoppedWithNoAgent() throws Exception {
        KeptStashes stashes = KeptStashes.install(controller.newFolder());
        finish(start("test: { sh 'cat made.txt' }"), Result.SUCCESS);
        assertThat(finish(start("test: { error 'wrong answer' }"), Result.FAILURE))
                .contains("wrong answer");

        Path go = controller.newFolder().resolve("go");
        controller.rule().waitForMessage("waiting", controller.start("gpuNode { " + waitFor(go) + " }"));
        WorkflowRun stopped = start("test: { }");
        Controller.await(
                "the cell waits for a card", () -> Leases.view().requests().size() == 1);
        assertThat(stashes.fileCounts()).containsExactlyInAnyOrder(0, 0, 1);
        stopped.doStop();
        finish(stopped, Result.ABORTED);
        assertThat(stashes.fileCounts()).containsExactly(0, 0, 0);
    }

    @Test
    void aStashThatCannotBeEmptiedIsNamedAndFailsNothing() throws Exception {
        KeptStashes.install(controller.newFolder()).refuseOverwriting();
        assertThat(finish(start("test: { }"), Result.SUCCESS))
                .contains("Cannot empty the stash gpu-ci-", "deleteStashes");
    }

    @AfterEach
    void useJenkinssOwnStashes() {
        KeptStashes.uninstall();
    }

    private static WorkflowRun restartUnder(WorkflowRun run) throws Exception {
        controller.restart();
        jobs = jobs.reloaded();
        return Controller.reloaded(run);
    }

    private static int busyExecutors() {
        return List.of(controller.jenkins().getComputers()).stream()
                .mapToInt(Computer::countBusy)
                .sum();
    }
}
