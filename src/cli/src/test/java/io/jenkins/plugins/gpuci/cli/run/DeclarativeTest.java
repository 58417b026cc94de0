package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclarativeTest {
    @TempDir
    Path scratch;

    private LocalRun pipeline(String body) throws IOException {
        return LocalRun.script("pipeline {\nagent any\n" + body + "\n}", scratch);
    }

    @Test
    void parametersAndEnvironmentReachCommands() throws IOException {
        var run = pipeline(
                        """
                parameters {
                    string(name: 'WHO', defaultValue: 'nobody', trim: true)
                    booleanParam(name: 'LOUD', defaultValue: true)
                    choice(name: 'SIZE', choices: ['small', 'large'])
                }
                environment { A = "${params.WHO}-a"; B = "${A}-b" }
                stages { stage('One') {
                    environment { C = "${env.B}-c" }
                    steps { sh 'echo "got $C $SIZE $STAGE_NAME"'; echo "loud ${params.LOUD ? 'yes' : 'no'}" }
                } }""")
                .param("WHO", " Zoë ")
                .param("LOUD", "false")
                .run();
        assertThat(run.log()).contains("\ngot Zoë-a-b-c small One\n", "loud no", "Result: SUCCESS\n");
        assertThat(run.status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            LOUD | yes   | The parameter LOUD is true or false, not 'yes'
            SIZE | huge  | The parameter SIZE is one of [small], not 'huge'
            LOOD | true  | The Jenkinsfile has no parameter LOOD; it has LOUD, SIZE""")
    void aWrongParameterStopsTheRunBeforeAnyStage(String name, String value, String message) throws IOException {
        var run = pipeline(
                        """
                parameters { booleanParam(name: 'LOUD'); choice(name: 'SIZE', choices: ['small']) }
                stages { stage('One') { steps { sh 'true' } } }""")
                .param(name, value)
                .run();
        assertThat(run.log()).contains("ERROR: " + message);
        assertThat(run.stages()).isEmpty();
    }

    @Test
    void aFailureSkipsLaterStagesAndRunsPostInOrder() throws IOException {
        var run = pipeline(
                        """
                stages {
                    stage('One') { steps { sh 'exit 3' }; post { failure { sh 'echo stage' } } }
                    stage('Two') { steps { sh 'echo never' } }
                }
                post {
                    cleanup { sh 'echo cleanup' }
                    success { sh 'echo success' }
                    failure { error 'post fails too' }
                    always { sh "echo ${currentBuild.currentResult}" }
                }""")
                .run();
        assertThat(run.commands()).containsExactly("exit 3", "echo stage", "echo FAILURE", "echo cleanup");
        assertThat(run.stages()).containsExactly(entry("One", "failed"), entry("Two", "skipped"));
        assertThat(run.status()).isOne();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            branch 'release/**'                                     | BRANCH_NAME | release/1/x | passed
            branch 'release/*'                                      | BRANCH_NAME | release/1/x | skipped
            branch pattern: 'v[0-9]', comparator: 'REGEXP'          | BRANCH_NAME | v1          | passed
            buildingTag()                                           | TAG_NAME    | v1          | passed
            tag 'v*'                                                | BRANCH_NAME | v1          | skipped
            changeRequest()                                         | CHANGE_ID   | 7           | passed
            changeRequest target: 'master'                          | CHANGE_ID   | 7           | skipped
            not { environment name: 'X', value: '1' }               | X           | 1           | skipped
            anyOf { branch 'a'; equals expected: '1', actual: X }   | X           | 1           | passed
            beforeAgent true; allOf { expression { env.Y } }        | X           | 1           | skipped""")
    void whenDecidesWhetherAStageRuns(String condition, String name, String value, String outcome) throws IOException {
        var run = pipeline("stages { stage('One') { when { " + condition + " }; steps { echo 'in' } } }")
                .env(name, value)
                .run();
        assertThat(run.stages()).as(run.log()).containsExactly(entry("One", outcome));
    }

    @ParameterizedTest
    @CsvSource({"true, skipped", "false, passed"})
    void failFastDecidesWhetherOtherBranchesRun(boolean failFast, String second) throws IOException {
        var run = pipeline(
                        """
                stages { stage('All') { failFast %s
                    parallel {
                        stage('A') { steps { error 'no' } }
                        stage('B') { steps { sh 'true' } }
                    }
                } }"""
                                .formatted(failFast))
                .run();
        assertThat(run.stages()).containsExactly(entry("All", "failed"), entry("A", "failed"), entry("B", second));
    }

    @Test
    void aTimeoutKillsTheCommandAndStillCleansUp() throws IOException {
        var run = pipeline(
                        """
                stages { stage('Slow') {
                    options { timeout(time: 500, unit: 'MILLISECONDS'); buildDiscarder(neverEvaluated()) }
                    steps { sh 'sleep 600' }
                    post { aborted { sh 'echo cleaned' } }
                } }""")
                .run();
        assertThat(run.result()).isEqualTo("ABORTED");
        assertThat(run.log()).contains("\ncleaned\n", "ERROR: The timeout");
        assertThat(ProcessHandle.current().children().filter(ProcessHandle::isAlive))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            stage('B') { matrix { } }                                | does not support 'matrix' in stage { }
            stage('B') { agent { docker 'x' }; steps { echo 'x' } }  | does not support 'docker' in agent { }
            stage('B') { steps { echo 'x' }; post { fixed { } } }    | does not support 'fixed' in post { }
            stage('B') { steps { dir('x') { if (true) { } } } }      | put Groovy code inside script { }
            stage('B') { }                                           | a stage needs exactly one of
            stage('B') { steps { echo 'x' ) } }                      | found ')'""")
    void whatIsOutsideTheSubsetIsRefusedByLineBeforeAnythingRuns(String stage, String message) throws IOException {
        var run = pipeline("stages { stage('A') { steps { sh 'true' } }\n" + stage + "\n}")
                .run();
        assertThat(run.log()).contains("ERROR: Jenkinsfile line 4: ", message);
        assertThat(run.commands()).isEmpty();
    }
}
