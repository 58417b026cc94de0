package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.BooleanParameterValue;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.support.steps.input.InputAction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** There is no agent, so a build of gpuPipeline is stopped once its cells have said what they wait for. */
class RefreshParametersTest {
    private static final String DECLARATIVE =
            """
            pipeline {
                agent none
                parameters {
                    string(name: 'VERSION', defaultValue: '%s', trim: true)
                    booleanParam(name: 'TEST', defaultValue: %s)
                    choice(name: 'TYPE', choices: %s)
                }
                stages { stage('only') { steps {
                    refreshParameters()
                    echo "got ${params.VERSION} ${params.TEST} ${params.TYPE} ${env.VERSION}."
                } } }
            }""";

    @RegisterExtension
    static final Controller controller = new Controller();

    private static WorkflowJob job(String script) throws Exception {
        return controller.commit(controller.pipeline(""), script);
    }

    private static String pipeline(String options) {
        return "@Library('gpu-ci') _\ngpuPipeline(" + options + ")";
    }

    private static List<String> cells(WorkflowRun run) throws Exception {
        controller.rule().waitForMessage("No agent", run);
        run.doStop();
        return JenkinsRule.getLog(controller.rule().waitForCompletion(run))
                .lines()
                .filter(line -> line.contains("{ (Branch: "))
                .map(line -> line.replaceAll(".*Branch: |\\)", ""))
                .toList();
    }

    private static List<String> cells(WorkflowJob job, ParameterValue... typed) throws Exception {
        var build = typed.length == 0 ? job.scheduleBuild2(0) : job.scheduleBuild2(0, new ParametersAction(typed));
        return cells(build.waitForStart());
    }

    @Test
    void aChangedOptionHoldsFromTheVeryNextBuildUnlessAValueWasTyped() throws Exception {
        WorkflowJob job = job(pipeline("cuda: ['12.1', '13'], rocm: '6.0.2'"));
        assertThat(cells(job)).containsExactly("cuda-12.1", "cuda-13", "rocm-6.0.2");

        controller.commit(job, pipeline("cuda: ['12.4'], rocm: '6.0.2', test: false"));
        assertThat(cells(job)).containsExactly("cuda-12.4", "rocm-6.0.2");
        assertThat(job.getLastBuild().getAction(ParametersAction.class).getParameters())
                .extracting(ParameterValue::getValue)
                .containsExactly("12.4", "", "", "", "6.0.2", "", "", "", false);

        controller.commit(job, pipeline("cuda: '12.6', rocm: '6.2'"));
        assertThat(cells(
                        job,
                        new StringParameterValue("CUDA_VERSIONS", "12.1, 13"),
                        new StringParameterValue("ROCM_VERSIONS", "")))
                .containsExactly("cuda-12.1", "cuda-13");
    }

    @Test
    void aDefaultThatWasEmptyIsReplacedToo() throws Exception {
        WorkflowJob job = job(DECLARATIVE.formatted("", true, "['a']"));
        controller.rule().buildAndAssertSuccess(job);
        controller.commit(job, DECLARATIVE.formatted("2", true, "['a']"));
        controller.rule().assertLogContains("got 2 true a 2.", controller.rule().buildAndAssertSuccess(job));
    }

    @Test
    void eachOfTwoCallsDoesWhatItSaysAcrossARestart() throws Exception {
        String script =
                """
                @Library('gpu-ci') _
                properties([parameters([string(name: 'MINE')])])
                catchError { gpuPipeline(cuda: '%s', test: false) }
                input id: 'Go', message: 'Between the calls'
                gpuPipeline(cuda: '%s')""";
        WorkflowJob job = job("");
        for (List<String> versions : List.of(List.of("12.1", "12.4"), List.of("12.2", "12.6"))) {
            controller.commit(job, script.formatted(versions.toArray()));
            WorkflowRun run = job.scheduleBuild2(0).waitForStart();
            controller.rule().waitForMessage("No agent", run);
            run.doStop();
            controller.rule().waitForMessage("Between the calls", run);
            if (run.number == 2) {
                controller.restart();
                run = Controller.reloaded(run);
                controller.rule().waitForMessage("Ready to run", run);
            }
            run.getAction(InputAction.class).getExecution("Go").doProceedEmpty();
            controller.rule().waitForMessage("Branch: cuda-" + versions.get(1), run);
            assertThat(cells(run)).containsExactly("cuda-" + versions.get(0), "cuda-" + versions.get(1));
        }
        ParametersAction values = Controller.reloaded(job.getLastBuild()).getAction(ParametersAction.class);
        assertThat(values.getParameter("RUN_TESTS").getValue()).isEqualTo(false);
        assertThat(values.getParameter("RUN_TESTS_2").getValue()).isEqualTo(true);
    }

    @Test
    void theJobsOwnSettingsStay() throws Exception {
        WorkflowJob job = job(
                "@Library('gpu-ci') _\nproperties([pipelineTriggers([cron('0 0 29 2 *')])])\ngpuPipeline(cuda: 13)");
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("MINE")));
        for (int build = 0; build < 2; build++) {
            cells(job);
            assertThat(job.getTriggers()).hasSize(1);
            assertThat(job.getProperty(ParametersDefinitionProperty.class).getParameterDefinitionNames())
                    .startsWith("MINE", "CUDA_VERSIONS");
        }
    }

    @Test
    void theJenkinsfilesOwnParametersAreOfferedToo() throws Exception {
        WorkflowJob job = job(pipeline("cuda: 13, properties: [parameters([string(name: 'EXTRA')])]"));
        for (int build = 0; build < 2; build++) {
            cells(job);
            assertThat(job.getAllProperties())
                    .filteredOn(ParametersDefinitionProperty.class::isInstance)
                    .hasSize(1);
            assertThat(job.getProperty(ParametersDefinitionProperty.class).getParameterDefinitionNames())
                    .startsWith("CUDA_VERSIONS")
                    .endsWith("RUN_TESTS", "EXTRA");
        }
    }

    @Test
    void aBuildThatWaitsWhileAnotherStoresNewDefaultsGetsThemToo() throws Exception {
        JenkinsRule j = controller.rule();
        WorkflowJob job = job(DECLARATIVE.formatted("1", true, "['a', 'b']"));
        j.buildAndAssertSuccess(job);
        controller.commit(job, DECLARATIVE.formatted("2", false, "['c', 'a', 'b']"));

        var waiting = job.scheduleBuild2(3600);
        var typed =
                new ParametersAction(new StringParameterValue("VERSION", "9"), new BooleanParameterValue("TEST", true));
        j.assertLogContains("got 9 false c 9.", j.assertBuildStatusSuccess(job.scheduleBuild2(0, typed)));
        job.scheduleBuild2(0, controller.jenkins().getQueue().getItem(job).getAction(ParametersAction.class));
        j.assertLogContains("got 2 false c 2.", j.assertBuildStatusSuccess(waiting));
    }

    /** What an upgrade does: the job has only what the earlier library stored, and a build is already in the queue. */
    @Test
    void aBuildThatWaitedThroughARestartGetsThemToo() throws Exception {
        WorkflowJob job = job(
                """
                properties([parameters([string(name: 'CUDA_VERSIONS', defaultValue: '12.1, 13', trim: true),
                    booleanParam(name: 'RUN_TESTS', description: 'Run the tests on a leased card. Without them, ...')])])""");
        controller.rule().buildAndAssertSuccess(job);
        controller.commit(job, pipeline("cuda: '12.4'"));
        controller.jenkins().doQuietDown();
        job.scheduleBuild2(0);
        controller.restart();

        WorkflowJob reloaded = controller.jenkins().getItemByFullName(job.getFullName(), WorkflowJob.class);
        Controller.await("the build starts", () -> reloaded.getBuildByNumber(2) != null);
        assertThat(cells(reloaded.getBuildByNumber(2))).containsExactly("cuda-12.4");
    }
}
