package io.jenkins.plugins.gpuci.plugin.lease;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.plugins.git.BranchSpec;
import hudson.plugins.git.GitSCM;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How long one cell waits behind another project's, on an agent with 4 cards and 8 executors. */
@Tag("benchmark")
class TurnsBenchmarkTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final int CELLS = Integer.getInteger("benchmark.cells", 40);
    static final int TEST_SECONDS = Integer.getInteger("benchmark.seconds", 10);

    /** The big job's cells end together. The small job is built again and again, each time later in such a round. */
    @Test
    void oneCellBehindAnotherProjects() throws Exception {
        controller.agent("agent", controller.newMachine().nvidia(FakeGpuMachine.A100, 4), 8);
        var small =
                job(1, "currentBuild.description = \"${System.currentTimeMillis() - currentBuild.startTimeInMillis}\"");
        cellTimesUntilItTests(small);
        double alone = cellTimesUntilItTests(small);

        var busy = job(CELLS, "sleep " + TEST_SECONDS).scheduleBuild2(0).waitForStart();
        Controller.await("every card is held", () -> Cards.leases().size() == 4);
        List<Double> waits = new ArrayList<>();
        while (!controller.jenkins().getQueue().isEmpty()) {
            Thread.sleep(waits.size() % 4 * TEST_SECONDS * 250L);
            waits.add(cellTimesUntilItTests(small) - alone);
        }
        controller.rule().assertBuildStatusSuccess(controller.rule().waitForCompletion(busy));
        assertThat(waits).isNotEmpty();
        System.out.printf(
                "Behind %d cells, one waits %.2f cells' times (the median of %s), beyond the %.2f that it takes alone%n",
                CELLS,
                HandOverBenchmarkTest.median(waits),
                waits.stream().map("%.2f"::formatted).toList(),
                alone);
    }

    static double cellTimesUntilItTests(WorkflowJob job) throws Exception {
        return Long.parseLong(controller.rule().buildAndAssertSuccess(job).getDescription()) / 1000.0 / TEST_SECONDS;
    }

    static WorkflowJob job(int cells, String test) throws Exception {
        Path project = controller.newFolder();
        Files.writeString(
                project.resolve("Jenkinsfile"),
                "@Library('gpu-ci') _\ngpuPipeline(build: false, test: { %s }, cells: [%s])"
                        .formatted(
                                test,
                                IntStream.range(0, cells)
                                        .mapToObj("[name: 'c%d', gpus: 1]"::formatted)
                                        .collect(Collectors.joining(", "))));
        var job = controller.pipeline("");
        job.setDefinition(new CpsScmFlowDefinition(
                new GitSCM(
                        GitSCM.createRepoList(GpuCiLibrary.commit(project, controller.newFolder()), null),
                        List.of(new BranchSpec("*/main")),
                        null,
                        null,
                        List.of()),
                "Jenkinsfile"));
        return job;
    }
}
