package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Result;
import hudson.model.StringParameterDefinition;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.Map;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** The rows of a build's cells, and each one's page. */
class CellPagesTest {
    private static final String LIBRARY = "@Library('gpu-ci') _\n";

    @RegisterExtension
    static final Controller controller = new Controller();

    private static ProjectJobs jobs;

    @BeforeAll
    static void connectAnAgent() throws Exception {
        jobs = ProjectJobs.on(controller);
        controller.agent("gpu", controller.newMachine().nvidia(FakeGpuMachine.H100, 1), 4);
    }

    private static String text(String path) throws Exception {
        return CellRows.text(controller, path);
    }

    private static JsonNode json(String path) throws Exception {
        return CellRows.json(controller, path);
    }

    private static WorkflowRun start(String script) throws Exception {
        return jobs.create(Map.of("Jenkinsfile", LIBRARY + script))
                .scheduleBuild2(0)
                .waitForStart();
    }

    @Test
    void eachCellHasItsOwnLogTestsArtifactsAndCards() throws Exception {
        var run = jobs.build(
                Result.UNSTABLE,
                Map.of(
                        "Jenkinsfile",
                        LIBRARY
                                + """
                gpuPipeline(gpus: 1, build: false, junit: 'out.xml', artifacts: '*.txt', cells: [[name: 'api'], [name: 'b c']], test: { cell ->
                    sh "printf '\\\\033[31mfrom %s\\\\033[0m\\\\n' '${cell.name}' | tee '<i>#.txt'"
                    writeFile(file: 'out.xml', text: "<testsuite><testcase classname='k' name='t'>${cell.name == 'api' ? '<failure/>' : ''}</testcase></testsuite>")
                })"""));

        JsonNode cells = json(run.getUrl() + "cells/").path("cells");
        assertThat(cells.findValuesAsText("result")).containsExactly("UNSTABLE", "PASSED");
        assertThat(cells.findValuesAsText("failed")).containsExactly("1", "0");
        String passed = cells.at("/1/url").asText();
        assertThat(passed).isEqualTo(run.getUrl() + "cells/b%20c/");
        assertThat(text(passed + "log"))
                .contains("\nfrom b c\n", "Leased")
                .doesNotContain("from api", "[Pipeline]", "\u001B");
        assertThat(json(passed).path("leases")).hasSize(1);
        assertThat(json(passed).path("repeat").asText()).isEqualTo("gpu-ci run --cell 'b c'");

        HtmlPage failed = CellRows.page(controller, cells.at("/0/url").asText());
        assertThat(failed.querySelectorAll("#gpu-ci-tests tbody tr, #gpu-leases tbody tr"))
                .hasSize(2);
        assertThat(failed.getAnchorByText("k.t").click().getWebResponse().getContentAsString())
                .contains("api / t");
        assertThat(failed.getAnchorByText("<i>#.txt").click().getWebResponse().getContentAsString())
                .contains("from api");
        assertThat(CellRows.page(controller, run.getUrl() + "testReport/(root)/k/")
                        .asNormalizedText())
                .contains("in api", "in b c");
    }

    @Test
    void aWaitSaysWhatForAndIsTimedApartAndExplainsATimeout() throws Exception {
        WorkflowRun holder = controller.start("gpuNode { semaphore 'hold' }");
        SemaphoreStep.waitForStart("hold/1", holder);
        WorkflowRun run = start(
                """
                runCells(failFast: false, maxParallel: 3, cells: [[name: 'mac', os: 'macos'], [name: 'card', label: 'gpu'], [name: 'gives up', label: 'gpu'], [name: 'late']]) { cell ->
                    cellPhase 'test'
                    if (cell.name == 'card') { withGpu { } }
                    if (cell.name == 'gives up') { semaphore 'go'; timeout(time: 2, unit: 'SECONDS') { withGpu { } } }
                }""");
        String cells = run.getUrl() + "cells/";
        SemaphoreStep.waitForStart("go/1", run);
        Controller.await(
                "one waits for the card",
                () -> json(cells + "card/").path("reason").asText().contains("in use"));

        assertThat(json(cells).findValuesAsText("headline"))
                .containsExactly(
                        "Waiting in the agent phase",
                        "Waiting in the test phase",
                        "Waiting in the queue phase",
                        "Running in the test phase");
        assertThat(json(cells + "late/").path("reason").asText()).contains("maxParallel");
        String forAMac = json(cells + "mac/").path("reason").asText();
        assertThat(forAMac).startsWith("Waiting for").containsIgnoringCase("mac");
        controller.rule().waitForMessage(forAMac, run);

        SemaphoreStep.success("go/1", null);
        controller
                .rule()
                .waitForMessage(
                        "gives up was stopped in the test phase: Timeout has been exceeded. Waiting for 1 card", run);
        SemaphoreStep.success("hold/1", null);
        Controller.await(
                "it passes", () -> json(cells + "card/").path("result").asText().equals("PASSED"));
        assertThat(json(cells + "card/").path("phases"))
                .filteredOn(phase -> phase.path("name").asText().equals("test"))
                .map(phase -> phase.path("waiting").asBoolean())
                .containsExactly(false, true, false);
    }

    @Test
    void aBuildWithNoCellToBlameSaysWhyItDidNothing() throws Exception {
        var job = jobs.create(
                Map.of("Jenkinsfile", LIBRARY + "gpuPipeline(cells: [[name: 'a', build: false, test: false]])"));
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("CELLS", "cuda-12.2")));
        assertThat(reasonOf(controller.rule().buildAndAssertStatus(Result.FAILURE, job)))
                .startsWith("There is no cell 'cuda-12.2'.");

        assertThat(reasonOf(
                        jobs.build(Result.NOT_BUILT, Map.of("Jenkinsfile", LIBRARY + "acceptEvent(push: 'release')"))))
                .startsWith("Not built: this pipeline ignores a push to main.");
    }

    @Test
    void aJobWithNoRepositoryIsToldSoBeforeItTakesAnAgent() throws Exception {
        WorkflowRun run = controller.build(Result.FAILURE, LIBRARY + "gpuPipeline(cuda: '12.1')");

        assertThat(reasonOf(run)).contains("'Pipeline script from SCM'");
        assertThat(JenkinsRule.getLog(run)).doesNotContain("Running on");
    }

    @Test
    void aProjectWithNoTestsIsToldHowToSaySo() throws Exception {
        var run = jobs.build(
                Result.FAILURE,
                Map.of(
                        "CMakeLists.txt",
                        "project(p NONE)",
                        "Jenkinsfile",
                        LIBRARY + "gpuPipeline(cells: [[name: 'a']])"));

        assertThat(CellRows.of(controller, run)).singleElement().asString().contains("test: false");
    }

    @Test
    void aBuildThatUsesNoLibraryHasNothingOfOurs() throws Exception {
        WorkflowRun run = controller.build(Result.FAILURE, "error 'mine'");

        assertThat(run.getAllActions())
                .noneMatch(action -> action.getClass().getName().contains("gpuci"));
    }

    private static String reasonOf(WorkflowRun run) throws Exception {
        return CellRows.page(controller, run.getUrl())
                .getElementById("gpu-ci-reason")
                .getTextContent();
    }
}
