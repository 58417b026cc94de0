package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SystemCredentialsProvider;
import hudson.model.Result;
import hudson.util.Secret;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.plaincredentials.impl.StringCredentialsImpl;
import org.jenkinsci.plugins.workflow.actions.LabelAction;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** What the log and the build's page say of cells that fail or are stopped. */
class CellsTest {
    private static final String LIBRARY = "@Library('gpu-ci') _\n";

    @RegisterExtension
    static final Controller controller = new Controller();

    static ProjectJobs jobs;

    @BeforeAll
    static void connectAnAgent() throws Exception {
        jobs = ProjectJobs.on(controller);
        controller.agent("plain", controller.newMachine(), 4);
    }

    private static List<String> page(WorkflowRun run) throws Exception {
        return CellRows.of(controller, run);
    }

    @Test
    void eachCellSaysWhichPhaseFailedAndWhyWhileOthersStillRun() throws Exception {
        var job = jobs.create(
                Map.of(
                        "CMakeLists.txt",
                                """
                project(p C)
                if(CELL STREQUAL configures)
                  message(FATAL_ERROR "No <b>toolkit</b>")
                elseif(CELL STREQUAL compiles)
                  add_executable(broken broken.c)
                endif()
                enable_testing()
                add_test(NAME kernel COMMAND false)""",
                        "broken.c", "int main(void) { return first; }\nint x = second;\n",
                        "Jenkinsfile",
                                LIBRARY
                                        + """
                List cells = ['configures', 'compiles', 'tests'].collect { [name: it, label: 'plain'] } +
                    ['<i>doubts</i>', 'passes', 'overruns', 'waits'].collect { [name: it] }
                runCells(failFast: false, cells: cells) { cell ->
                    if (cell.label) { checkout scm; cmakeProject(definitions: [CELL: cell.name]); runCtest(name: cell.name) }
                    if (cell.name.contains('doubts')) { unstable 'flaky' }
                    if (cell.name == 'overruns') { cellPhase 'toolchain'; timeout(time: 1, unit: 'SECONDS') { sleep 600 } }
                    if (cell.name == 'waits') { cellPhase 'pack'; sleep 600 }
                }"""));
        WorkflowRun run = job.scheduleBuild2(0).waitForStart();
        for (String said :
                List.of("configures failed in", "compiles failed in", "tests failed in", "overruns was stopped")) {
            controller.rule().waitForMessage("[gpu-ci] " + said, run);
        }
        assertThat(page(run))
                .containsSubsequence(
                        "configures: Failed in the configure phase: CMake Error at CMakeLists.txt:3 (message): No <b>toolkit</b>",
                        "tests: Failed in the test phase: Tests failed in tests: 1 of 1 (kernel).",
                        "<i>doubts</i>: Unstable: flaky",
                        "overruns: Stopped in the toolchain phase: Timeout has been exceeded",
                        "waits: Running in the pack phase",
                        "passes: Passed");
        assertThat(page(run).get(1))
                .matches("compiles: Failed in the build phase: (../)?broken.c:1:25: error: .first. undeclared.*");
        run.doKill();
        controller.rule().waitForCompletion(run);
        assertThat(page(run)).contains("waits: Did not end");
    }

    @Test
    void cellsThatFailFastStopsNameTheOneThatFailedAndAreNoFailures() throws Exception {
        var run = jobs.build(
                Result.FAILURE,
                Map.of(
                        "Jenkinsfile",
                        LIBRARY
                                + """
                boolean busy = false
                runCells(maxParallel: 3, cells: [[name: 'busy', label: 'plain'], [name: 'homeless', label: 'absent'], [name: 'bad'], [name: 'late']]) { cell ->
                    if (cell.name == 'bad') { waitUntil { busy }; sleep 1; error 'broken' }
                    cellPhase 'build'
                    busy = true
                    sh 'sleep 600'
                }"""));
        assertThat(page(run))
                .satisfiesExactly(
                        row -> assertThat(row).isEqualTo("bad: Failed: broken"),
                        row -> assertThat(row).isEqualTo("busy: Stopped in the build phase: bad failed"),
                        row -> assertThat(row)
                                .startsWith("homeless: Stopped in the agent phase: bad failed. Waiting for")
                                .contains("absent"),
                        row -> assertThat(row).isEqualTo("late: Never started: bad failed"));
        assertThat(JenkinsRule.getLog(run))
                .containsOnlyOnce("Failed in branch")
                .contains("[gpu-ci] late never started: bad failed");
        assertThat(new DepthFirstScanner()
                        .allNodes(run.getExecution()).stream()
                                .filter(node -> node.getAction(LabelAction.class) != null)
                                .map(node -> node.getDisplayName().replace("Branch: ", "") + " " + node.getIconColor()))
                .containsOnly("bad red", "busy aborted", "homeless aborted", "late notbuilt");
    }

    @Test
    void whatTheAgentRefusesIsTheReasonWithNoStackTrace() throws Exception {
        var run = jobs.build(
                Result.FAILURE,
                Map.of(
                        "CMakeLists.txt",
                        "project(p NONE)\nset(CUDAToolkit_BIN_DIR /other/bin CACHE PATH \"\")",
                        "Jenkinsfile",
                        LIBRARY
                                + """
                runCells(cells: [[name: 'a', label: 'plain']]) {
                    checkout scm
                    withEnv(['GPU_CI_CUDA_VERSION=12.1', 'CUDA_PATH=/wanted']) { cmakeProject() }
                }"""));
        assertThat(page(run).get(0))
                .startsWith(
                        "a: Failed in the configure phase: CMake's CUDAToolkit_BIN_DIR is /other/bin, which is no part of CUDA 12.1 in /wanted.");
        assertThat(JenkinsRule.getLog(run)).doesNotContain("Exception");
    }

    @Test
    void aReasonHoldsNoSecret() throws Exception {
        SystemCredentialsProvider.getInstance()
                .getCredentials()
                .add(new StringCredentialsImpl(CredentialsScope.GLOBAL, "token", "", Secret.fromString("hunter2")));
        var run = jobs.build(
                Result.FAILURE,
                Map.of(
                        "Jenkinsfile",
                        LIBRARY
                                + """
                runCells(failFast: false, cells: [[name: 'a', label: 'plain'], [name: 'b'], [name: 'c']]) { cell ->
                    withCredentials([string(credentialsId: 'token', variable: 'TOKEN')]) {
                        cell.name == 'c' ? unstable('odd ' + env.TOKEN) : cell.label ? sh('echo "x.c:1: error: $TOKEN"; false') : error('bad ' + env.TOKEN)
                    }
                }"""));
        assertThat(page(run))
                .hasSize(3)
                .contains("a: Failed: x.c:1: error: ****")
                .noneMatch(row -> row.contains("hunter2"));
        assertThat(CellRows.text(controller, run.getUrl() + "cells/a/log"))
                .contains("error: ****")
                .doesNotContain("hunter2");
    }

    @Test
    void aCellGoesOnWhenTheControllerRestartsDuringWorkOnItsAgent() throws Exception {
        Path build = controller.newFolder();
        Path pipe = build.resolve("gpu-ci/built-as.json");
        // Writing to a pipe holds the step until the test reads it.
        WorkflowRun before = jobs.create(Map.of(
                        "Jenkinsfile",
                        LIBRARY
                                + """
                runCells(cells: [[name: 'a', label: 'plain']]) {
                    sh 'mkdir %1$s/gpu-ci; mkfifo %1$s/gpu-ci/built-as.json'
                    dir('%1$s') { writeFile file: 'CMakeLists.txt', text: 'project(p NONE)\\nadd_custom_target(t ALL echo "x.c:1: error: V is ${V}" COMMAND false)' }
                    cmakeProject(source: '%1$s', build: '%1$s', definitions: [V: 12.10])
                }"""
                                        .formatted(build)))
                .scheduleBuild2(0)
                .waitForStart();
        controller.rule().waitForMessage("Build files have been written", before);
        Controller.await("it plans the build", () -> before.getExecution().getCurrentHeads().stream()
                .anyMatch(head -> head.getDisplayFunctionName().equals("gpuCi")));
        controller.restart();
        jobs = jobs.reloaded();

        WorkflowRun run = Controller.reloaded(before);
        controller.rule().waitForMessage("Ready to run", run);
        Process reader = new ProcessBuilder("cat", pipe.toString()).start();
        try {
            controller.rule().waitForCompletion(run);
        } finally {
            reader.destroy();
        }
        assertThat(page(run)).containsExactly("a: Failed in the build phase: x.c:1: error: V is 12.10");
    }

    @Test
    void cellsThatMayFailAreShownAsTheyEndedAndLeaveTheBuildAlone() throws Exception {
        var run = jobs.build(
                Result.SUCCESS,
                Map.of(
                        "CMakeLists.txt",
                        "project(p NONE)\nenable_testing()\nadd_test(kernel ${RESULT})",
                        "Jenkinsfile",
                        LIBRARY
                                + """
                gpuPipeline(failFast: true, allowFailure: true, matrix: ['definitions.RESULT': [false]], cells: [
                    [name: 'overruns', build: { timeout(time: 1, unit: 'SECONDS') { sleep 600 } }],
                    [name: 'doubts', build: false, test: { runCtest(build: '.', arguments: ['--version']) }],
                    [name: 'passes', allowFailure: false, definitions: [RESULT: 'true']]])"""));
        assertThat(page(run))
                .satisfiesExactly(
                        row -> assertThat(row)
                                .startsWith("RESULT=false: Failed in the test phase, which is allowed: Tests failed"),
                        row -> assertThat(row).startsWith("overruns: Stopped in the build phase, which is allowed"),
                        row -> assertThat(row).startsWith("doubts: Unstable, which is allowed: ctest reported no test"),
                        row -> assertThat(row).isEqualTo("passes: Passed"));
        assertThat(ProjectJobs.tests(run)).contains("RESULT_false / kernel: FAILED");
    }

    @Test
    void aCaughtFailureThatChangesTheBuildIsTheCellsAndAnAllowedInnerOneIsNot() throws Exception {
        var run = controller.build(
                Result.FAILURE,
                LIBRARY
                        + """
                runCells(failFast: false, cells: ['bare', 'soft', 'ignored', 'outer'].collect { [name: it, label: 'plain'] }) { cell ->
                    if (cell.name == 'bare') { catchError { sh 'echo "k.c:1: error: no"; false' } }
                    if (cell.name == 'soft') { catchError(buildResult: 'UNSTABLE') { error 'odd' } }
                    if (cell.name == 'ignored') { catchError(buildResult: null) { error 'a' }; catchError(buildResult: 'SUCCESS') { error 'b' } }
                    if (cell.name == 'outer') { runCells(cells: [[name: 'inner', allowFailure: true]]) { error 'known' } }
                }""");

        assertThat(page(run))
                .containsExactly(
                        "bare: Failed: k.c:1: error: no",
                        "soft: Unstable: odd",
                        "inner: Failed, which is allowed: known",
                        "ignored: Passed",
                        "outer: Passed");
    }

    @Test
    void aMatrixTakesARange() throws Exception {
        String call = "gpuPipeline(matrix: ['environment.V': 1..2], build: { sh 'test $V' }, test: false)";
        assertThat(page(jobs.build(Result.SUCCESS, Map.of("Jenkinsfile", LIBRARY + call))))
                .containsExactly("V=1: Passed", "V=2: Passed");
    }

    @Test
    void aCellThatMayFailDoesNotOutliveWhatStopsItsBuild() throws Exception {
        var run = jobs.build(
                Result.ABORTED,
                Map.of(
                        "Jenkinsfile",
                        LIBRARY
                                + """
                timeout(time: 2, unit: 'SECONDS') { runCells(cells: [[name: 'a', allowFailure: true]]) { sleep 600 }; echo 'went on' }"""));
        assertThat(JenkinsRule.getLog(run)).doesNotContain("went on", "which is allowed");
    }
}
