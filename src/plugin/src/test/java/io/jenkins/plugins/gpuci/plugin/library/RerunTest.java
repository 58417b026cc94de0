package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Item;
import hudson.model.Result;
import io.jenkins.plugins.gpuci.plugin.cells.CellAddresses;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.Visitors;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.htmlunit.HttpMethod;
import org.htmlunit.html.HtmlElement;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

/** The button that runs one cell again. */
class RerunTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    private final Visitors visitors = new Visitors(controller);

    private WorkflowRun rerun(WorkflowRun run, String cell) throws Exception {
        return press("rerun", run, cell);
    }

    private WorkflowRun press(String form, WorkflowRun run, String cell) throws Exception {
        WorkflowJob job = run.getParent();
        int number = job.getNextBuildNumber();
        HtmlPage page = visitors.as("admin").goTo(run.getUrl() + "cells/" + cell + "/");
        page.getFormByName(form).<HtmlElement>querySelector("button").click();
        Controller.await("it starts", () -> job.getBuildByNumber(number) != null);
        return controller.rule().waitForCompletion(job.getBuildByNumber(number));
    }

    @Test
    void runsOneCellOfTheSameCommitAndIsGreenOnlyOnceAllHavePassed() throws Exception {
        controller.agent("plain", controller.newMachine(), 3);
        Path mended = controller.newFolder();
        WorkflowRun first = ProjectJobs.on(controller)
                .build(
                        Result.FAILURE,
                        Map.of(
                                "version",
                                "old",
                                "Jenkinsfile",
                                """
                @Library('gpu-ci') _
                gpuPipeline(failFast: false, test: false, cells: [[name: 'a'], [name: 'b'], [name: 'c']], build: { cell ->
                    sh "echo ${cell.name} builds \\$(cat version); test ${cell.name} = c || test -e '%s/yes'"
                })
                echo "deployed after ${env.GPU_CI_RERUN}"
                """
                                        .formatted(mended)));
        Files.createFile(mended.resolve("yes"));
        ProjectJobs.pushNewVersion(first.getParent());
        visitors.admitAdminAndReader();
        ((MockAuthorizationStrategy) controller.jenkins().getAuthorizationStrategy())
                .grant(Item.READ)
                .everywhere()
                .to("reader");
        controller.jenkins().setCrumbIssuer(null);

        String page = first.getUrl() + "cells/a/";
        assertThat(visitors.as("reader").goTo(page).asNormalizedText())
                .contains("Failed")
                .doesNotContain("Run this cell again");
        assertThat(visitors.status("reader", HttpMethod.POST, page + "rerun")).isEqualTo(403);

        WorkflowRun second = rerun(first, "a");
        controller.rule().assertBuildStatus(Result.FAILURE, second);
        assertThat(JenkinsRule.getLog(second))
                .contains("a builds old", "have yet to pass: b.")
                .doesNotContain("+ echo b builds", "c builds", "deployed");

        WorkflowRun third = rerun(second, "b");
        controller.rule().assertBuildStatusSuccess(third);
        assertThat(JenkinsRule.getLog(third)).contains("b builds old", "deployed after b");
        assertThat(visitors.json("reader", third.getUrl() + "cells/").path("cells"))
                .map(cell ->
                        cell.path("name").asText() + " " + cell.path("result").asText() + " " + cell.path("ranIn"))
                .containsExactlyInAnyOrder("a PASSED 2", "b PASSED null", "c PASSED 1");
    }

    @Test
    void aFailedCellThatTheJenkinsfileNowLeavesOutStillCounts() throws Exception {
        WorkflowRun first = controller.build(
                Result.FAILURE,
                """
                @Library('gpu-ci') _
                List cells = [[name: 'always']] + (buildEvent().kind == 'manual' ? [] : [[name: 'on push']])
                runCells(failFast: false, cells: cells) { cell -> if (cell.name == 'on push') { error 'broken' } }""");
        visitors.admitAdminAndReader();
        controller.jenkins().setCrumbIssuer(null);

        WorkflowRun second = rerun(first, "on%20push");

        controller.rule().assertBuildStatus(Result.FAILURE, second);
        controller.rule().assertLogContains("on push did not pass in #1", second);
    }

    @Test
    void theCellsThatFailFastStoppedCanRunWithIt() throws Exception {
        WorkflowRun first = controller.build(
                Result.FAILURE,
                """
                @Library('gpu-ci') _
                runCells(maxParallel: 1, cells: [[name: 'x>1'], [name: 'bad'], [name: 'x<1']]) { cell ->
                    if (cell.name == 'bad' && !env.GPU_CI_RERUN) { error 'broken' }
                }""");
        visitors.admitAdminAndReader();
        controller.jenkins().setCrumbIssuer(null);

        WorkflowRun second = controller.rule().assertBuildStatusSuccess(press("rerunAll", first, "bad"));

        assertThat(visitors.json("admin", second.getUrl() + "cells/").findValuesAsText("ranIn"))
                .containsExactly("1", "null", "null");
        assertThat(CellAddresses.of(second).values())
                .containsExactlyInAnyOrderElementsOf(CellAddresses.of(first).values());
    }

    @Test
    void noCellIsTakenForPassedIfNoneExplainsTheFailure() throws Exception {
        WorkflowRun first = controller.build(
                Result.FAILURE,
                """
                @Library('gpu-ci') _
                runCells(cells: [[name: 'lint'], [name: 'sly']]) { cell -> if (cell.name == 'sly') { currentBuild.result = 'FAILURE' } }""");
        visitors.admitAdminAndReader();
        controller.jenkins().setCrumbIssuer(null);

        controller.rule().assertBuildStatus(Result.FAILURE, rerun(first, "lint"));
    }

    @Test
    void aBuildThatCheckedNothingOutDoesNotGoBackToAnEarlierCommit() throws Exception {
        controller.agent("plain", controller.newMachine(), 1);
        WorkflowRun first = ProjectJobs.on(controller)
                .build(
                        Result.SUCCESS,
                        Map.of(
                                "version",
                                "old",
                                "Jenkinsfile",
                                """
                @Library('gpu-ci') _
                runCells(cells: [[name: 'a', label: 'plain']]) {
                    if (env.BUILD_NUMBER == '2') { error 'early' }
                    checkoutProject()
                    echo 'builds ' + readFile('version')
                }"""));
        ((CpsScmFlowDefinition) first.getParent().getDefinition()).setLightweight(true);
        ProjectJobs.pushNewVersion(first.getParent());
        WorkflowRun second = controller.rule().buildAndAssertStatus(Result.FAILURE, first.getParent());
        visitors.admitAdminAndReader();
        controller.jenkins().setCrumbIssuer(null);

        controller.rule().assertLogContains("builds new", rerun(second, "a"));
    }
}
