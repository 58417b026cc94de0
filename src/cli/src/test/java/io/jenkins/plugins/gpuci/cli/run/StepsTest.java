package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StepsTest {
    @TempDir
    Path scratch;

    private LocalRun onNode(String steps) throws IOException {
        return LocalRun.script("node {\n" + steps + "\n}", scratch);
    }

    private void passes(String steps) throws IOException {
        var run = onNode(steps).run();
        assertThat(run.result()).as(run.log()).isEqualTo("SUCCESS");
    }

    @Test
    void shReturnsOutputOrStatusAndLeavesADaemonBehind() throws IOException {
        passes(
                """
                assert sh(script: 'echo out; echo err >&2', returnStdout: true) == 'out\\n'
                assert sh(script: 'printf "\\\\357\\\\273\\\\277out"', returnStdout: true) == '\uFEFFout'
                assert sh(script: 'false; true', returnStatus: true) == 1
                assert sh(script: '#!/bin/sh\\nfalse; true', returnStatus: true) == 0
                def daemon = sh(script: 'sleep 600 & echo $!', returnStdout: true)
                sh "kill $daemon"
                """);
    }

    @Test
    void variablesFollowJenkinssRules() throws IOException {
        passes(
                """
                env.KEPT = 'outer'
                withEnv(['PATH+A=/a', 'KEPT=']) {
                    assert env.PATH.startsWith('/a:') && env.KEPT == null
                    sh 'test -z "${KEPT+set}"'
                }
                assert KEPT == 'outer' && env.WORKSPACE == pwd()
                """);
    }

    @Test
    void sleepCountsSecondsInsideAClosureToo() throws IOException {
        assertThat(onNode("timeout(time: 700, unit: 'MILLISECONDS') { sleep 100 }")
                        .run()
                        .result())
                .isEqualTo("ABORTED");
    }

    @Test
    void filesTravelBetweenWorkspacesAndOut() throws IOException {
        var run = onNode(
                        """
                dir('out/deep') { writeFile(file: 'é.txt'.bytes.encodeHex().toString() + '.so', text: 'é') }
                writeFile(file: 'top.so', text: 'é')
                stash(name: 'libs/linux', includes: '**/*.so', excludes: 'out/')
                node {
                    assert !fileExists('top.so')
                    unstash 'libs/linux'
                    assert readFile('top.so') == 'é' && !fileExists('out')
                    archiveArtifacts 'none, *.so'
                }
                dir('out') { deleteDir() }
                assert !fileExists('out')""")
                .run();
        assertThat(run.result()).as(run.log()).isEqualTo("SUCCESS");
        assertThat(run.artifacts().resolve("top.so")).hasBinaryContent("é".getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void deleteDirStaysInsideTheRun() throws IOException {
        Path precious = Files.createDirectory(scratch.resolve("precious"));
        var run = onNode("dir('" + precious + "') { deleteDir() }").run();
        assertThat(run.log()).contains("outside the run's folder");
        assertThat(precious).exists();
    }

    @Test
    void failuresCanBeCaughtAndRetried() throws IOException {
        var run = onNode(
                        """
                stage('Flaky') { retry(3) { sh 'test -e seen || { touch seen; false; }' } }
                stage('Caught') { catchError(buildResult: 'UNSTABLE', stageResult: 'FAILURE') {
                    retry(count: 3, conditions: [agent(), nonresumable()]) { sh 'exit 1' }
                } }""")
                .run();
        assertThat(run.stages()).containsExactly(entry("Flaky", "passed"), entry("Caught", "failed"));
        assertThat(run.commands("Flaky")).hasSize(2);
        assertThat(run.commands("Caught")).hasSize(1);
        assertThat(run.result()).isEqualTo("UNSTABLE");
        assertThat(run.status()).isOne();
    }

    @Test
    void aBlockWithCredentialsRunsOnlyWhenGivenThem() throws IOException {
        String steps =
                "stage('Publish') { withCredentials([string(credentialsId: 'token', variable: 'T')]) { sh 'echo \"<$T>\"' } }";
        var without = onNode(steps).run();
        assertThat(without.stages()).containsExactly(entry("Publish", "skipped"));
        assertThat(without.log()).contains("needs --credential token=FILE");
        assertThat(onNode(steps).credential("token", "s3cret\n").run().log())
                .contains("<****>")
                .doesNotContain("s3cret");
    }

    @Test
    void aSecretIsMaskedAsWindowsSavesAndPrintsIt() throws IOException {
        String print = "echo $T; printf \"p\\\\204ss99 p?ss99\"";
        var run = onNode("withCredentials([string(credentialsId: 'token', variable: 'T')]) { sh '" + print + "' }");
        assertThat(run.credential("token", "\uFEFFpäss99\r\n").run().log())
                .contains("\n****\n", "\n**** ****\n")
                .doesNotContain("\uFEFF", "\np");
    }

    @ParameterizedTest
    @ValueSource(strings = {"пароль", "мой пароль", "пароль1", "pass😀99"})
    void aSecretThatIsNotAsciiIsMaskedInAnyCodePageAndHidesNothingElse(String secret) throws IOException {
        Path printed = Files.write(scratch.resolve("printed"), (secret.replace("😀", "??") + "\n").getBytes("IBM866"));
        var run = onNode(
                """
                withCredentials([string(credentialsId: 'token', variable: 'T')]) {
                    echo "<${env.T}>"
                    echo 'Всё готово? ошибка1'
                    sh 'cat "%s"'
                }"""
                        .formatted(printed));
        assertThat(run.credential("token", secret).run().log().lines())
                .containsSubsequence("<****>", "Всё готово? ошибка1", "****");
    }

    @Test
    void aCloneIsNotCopiedWithoutGit() throws IOException {
        var run = onNode("checkout scm").hostEnv("PATH", scratch.toString());
        Files.createDirectories(scratch.resolve("project/.git"));
        assertThat(run.run().log()).contains("git is not on PATH", "Result: FAILURE");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            catchError { slackSend 'x' }          | line 2: gpu-ci run does not support the step 'slackSend'
            sh(script: 'true', returnOut: true)   | line 2: gpu-ci run does not support 'returnOut' in sh
            docker.image('x')                     | line 2: gpu-ci run does not support 'docker'
            echo currentBuild.rawBuild            | line 2: gpu-ci run does not support currentBuild.rawBuild
            checkout([$class: 'GitSCM'])          | line 2: gpu-ci run does not support checkout of anything but scm
            @Library('other') _                   | line 2: gpu-ci run has the library gpu-ci only, not 'other'
            null.size()                           | line 2: java.lang.NullPointerException
            sh 'a', 'b'                           | sh takes at most one argument without a name
            cmakeProject 'src'                    | cmakeProject needs a name for 'src'""")
    void aMistakeIsNamed(String step, String message) throws IOException {
        var run = onNode(step).run();
        assertThat(run.log()).contains(message);
        assertThat(run.result()).isEqualTo("FAILURE");
    }

    @Test
    void notBuiltIsNoFailure() throws IOException {
        var run = LocalRun.script("currentBuild.result = 'NOT_BUILT'", scratch).run();
        assertThat(run.log()).contains("Result: NOT_BUILT");
        assertThat(run.status()).isZero();
    }
}
