package io.jenkins.plugins.gpuci.plugin.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.CauseAction;
import hudson.model.Label;
import hudson.model.Result;
import io.jenkins.plugins.gpuci.fixtures.workflows.Event;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.jvnet.hudson.test.JenkinsRule;

/** This controller has no agent: an accepted event waits for one, and an ignored event has to end without. */
class TriggersTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static Jobs jobs;

    @BeforeAll
    static void addLibrary() throws Exception {
        jobs = new Jobs(controller);
    }

    static List<String> labelsWantedBy(WorkflowRun run) {
        return Stream.of(controller.jenkins().getQueue().getItems())
                .filter(item -> item.task instanceof PlaceholderTask task && task.getOwnerExecutable() == run)
                .map(item -> item.getAssignedLabel().getExpression())
                .toList();
    }

    /** Whether an agent with these labels could take one of the build's cells. */
    static boolean waitsFor(WorkflowRun run, String labels) {
        return labelsWantedBy(run).stream()
                .anyMatch(wanted -> controller.jenkins().getLabel(wanted).matches(Label.parse(labels)));
    }

    static boolean isAccepted(WorkflowRun run) throws Exception {
        Controller.await(
                run + " ends or queues",
                () -> !run.isBuilding() || !labelsWantedBy(run).isEmpty());
        if (!run.isBuilding()) {
            controller.rule().assertBuildStatus(Result.NOT_BUILT, run);
            assertThat(JenkinsRule.getLog(run)).contains("Not built: this pipeline ignores");
        }
        return run.isBuilding();
    }

    @ParameterizedTest
    @EnumSource
    void aMultibranchProjectBuildsWhatTheOriginalBuilds(Port port) throws Exception {
        jobs.allowReleasesOn("vault");
        var project = jobs.multibranch(jobs.repository(port), List.of(Event.values()));
        for (Event event : Event.values()) {
            assertThat(isAccepted(Jobs.firstBuild(project, event)))
                    .as("%s", event)
                    .isEqualTo(port.builds(event));
        }
        WorkflowJob ignored = Jobs.firstBuild(project, Event.PUSH_TO_FEATURE).getParent();
        assertThat(isAccepted(Jobs.start(ignored, Jobs.PERSON, Map.of()))).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"HAMR, */master, true", "HAMR, refs/tags/v1, false", "QUDA, origin/master, false", "QUDA, **, true"})
    void aPlainJobGoesByTheBranchInItsSettings(Port port, String specifier, boolean accepted) throws Exception {
        var repository = jobs.repository(port);
        repository.git("tag", "v1");
        assertThat(isAccepted(Jobs.start(jobs.plain(repository, specifier), Jobs.PUSH, Map.of())))
                .isEqualTo(accepted);
    }

    @Test
    void aBuildWhoseBranchIsUnknownPublishesOnlyIfAsked() throws Exception {
        WorkflowJob job = jobs.inline(
                "assert acceptEvent() && !shouldPublish(results: [1]) && shouldPublish(results: [1], requested: true)");
        controller
                .rule()
                .assertBuildStatusSuccess(controller.rule().waitForCompletion(Jobs.start(job, Jobs.PUSH, Map.of())));
    }

    @Test
    void aFirstBuildAsksForEachDefaultPlatform() throws Exception {
        WorkflowRun run = Jobs.start(jobs.plain(jobs.repository(Port.CLIC), "master"), Jobs.PUSH, Map.of());
        Controller.await(
                "three cells queue",
                () -> !run.isBuilding() || labelsWantedBy(run).size() == 3);
        assertThat(List.of("nvidia runs-cuda-12 os-linux", "nvidia runs-cuda-12 os-windows", "os-macos"))
                .allMatch(labels -> waitsFor(run, labels));
        assertThat(List.of("nvidia os-linux", "amd os-windows")).noneMatch(labels -> waitsFor(run, labels));
    }

    @Test
    void aReleaseAgentOnlyNarrowsWhatTheJenkinsfileAndTheAdministratorAllow() throws Exception {
        jobs.allowReleasesOn("vault || office");
        WorkflowJob job = jobs.inline(
                "releaseZluda(builds: [[commit: 'a']], credentialsId: 't', allowed: 'no-forks', label: 'mine || gh')");
        WorkflowRun run = Jobs.start(job, Jobs.PERSON, Map.of());
        assertThat(isAccepted(run)).as(JenkinsRule.getLog(run)).isTrue();
        assertThat(List.of("vault no-forks gh", "mine", "mine vault", "mine no-forks", "vault no-forks"))
                .filteredOn(labels -> waitsFor(run, labels))
                .containsExactly("vault no-forks gh");
    }

    @Test
    void untilAnAdministratorNamesAgentsOnlyABuildThatWouldReleaseFailsAndAtOnce() throws Exception {
        WorkflowJob job = jobs.plain(jobs.repository(Port.ZLUDA), "master");
        assertRefused(Jobs.start(job, Jobs.PUSH, Map.of()), "no agent may get the release token");
        assertRefused(Jobs.start(job, Jobs.PERSON, Map.of("PUBLISH", true)), "no agent may get the release token");
        assertThat(isAccepted(Jobs.start(job, Jobs.PERSON, Map.of()))).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "UNRELATED, no agent may get",
        "GPU_CI_RELEASE_AGENTS, Only an administrator",
        "gpu_ci_release_agents, Only an administrator"
    })
    void neitherAllowedNorAParameterStandsInForTheAdministrator(String parameter, String refusal) throws Exception {
        WorkflowJob job = jobs.inline("releaseZluda(builds: [[commit: 'a']], credentialsId: 't', allowed: 'mine')");
        assertRefused(Jobs.start(job, Jobs.PERSON, Map.of(parameter, "mine")), refusal);
    }

    static void assertRefused(WorkflowRun run, String refusal) throws Exception {
        Controller.await(
                run + " ends or queues",
                () -> !run.isLogUpdated() || !labelsWantedBy(run).isEmpty());
        assertThat(JenkinsRule.getLog(run)).contains(refusal);
        controller.rule().assertBuildStatus(Result.FAILURE, run);
    }

    @Test
    void aChangedDefaultHoldsFromTheVeryNextBuild() throws Exception {
        var repository = jobs.repository(Port.HAMR);
        WorkflowJob job = jobs.plain(repository, "master");
        assertThat(isAccepted(Jobs.start(job, Jobs.PUSH, Map.of()))).isTrue();

        repository.commit(
                "Jenkinsfile", Files.readString(Port.HAMR.jenkinsfile()).replace("'amd'", "'lab'"));
        WorkflowRun next = job.scheduleBuild2(0, new CauseAction(Jobs.PUSH)).waitForStart();
        assertThat(isAccepted(next)).isTrue();
        assertThat(waitsFor(next, "amd os-linux")).isFalse();
        assertThat(waitsFor(next, "amd os-linux lab")).isTrue();
    }

    @Test
    void ginkgoCancelsOlderBuildsOfPullRequestsOnly() throws Exception {
        var repository = jobs.repository(Port.GINKGO);
        var project = jobs.multibranch(repository, List.of(Event.PUSH_TO_MASTER, Event.PULL_REQUEST_AGAINST_MASTER));
        WorkflowRun push = Jobs.firstBuild(project, Event.PUSH_TO_MASTER);
        WorkflowRun pullRequest = Jobs.firstBuild(project, Event.PULL_REQUEST_AGAINST_MASTER);
        assertThat(isAccepted(push) && isAccepted(pullRequest)).isTrue();

        repository.commit("NEWS", "A second push");
        project.scheduleBuild2(0).getFuture().get();
        Controller.await("newer builds start", () -> push.getNextBuild() != null && pullRequest.getNextBuild() != null);
        assertThat(isAccepted(push.getNextBuild()) && isAccepted(pullRequest.getNextBuild()))
                .isTrue();
        controller.rule().assertBuildStatus(Result.NOT_BUILT, controller.rule().waitForCompletion(pullRequest));
        assertThat(push.isBuilding()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, true"})
    void failFastDecidesWhetherOtherCellsFinish(boolean failFast, boolean finishes) throws Exception {
        WorkflowRun run = controller
                .rule()
                .buildAndAssertStatus(
                        Result.FAILURE,
                        jobs.inline(
                                """
                runCells(failFast: %s, cells: [[name: 'slow'], [name: 'bad']]) { cell ->
                    if (cell.name == 'bad') { error 'broken' }
                    sleep(%d); echo 'the other finished'
                }"""
                                        .formatted(failFast, failFast ? 600 : 1)));
        assertThat(JenkinsRule.getLog(run).contains("the other finished")).isEqualTo(finishes);
    }

    @Test
    void cellsKeepToTheParallelLimit() throws Exception {
        controller
                .rule()
                .buildAndAssertSuccess(
                        jobs.inline(
                                """
                int running = 0
                List seen = runCells(maxParallel: '2', cells: [1, 2, 3, 4, 5].collect { [name: "cell ${it}"] }) {
                    int now = ++running
                    sleep(time: 500, unit: 'MILLISECONDS')
                    running--
                    now
                }
                assert seen.size() == 5 && seen.contains(2) && seen.every { it <= 2 }"""));
    }

    @Test
    void aMisspeltOptionNamesTheNearest() throws Exception {
        WorkflowRun run =
                controller.rule().buildAndAssertStatus(Result.FAILURE, jobs.inline("buildQuda(arch: 'gfx90a')"));
        assertThat(JenkinsRule.getLog(run)).contains("Did you mean 'architectures'?");
    }
}
