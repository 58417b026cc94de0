package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CellChoiceTest {
    private static final String THREE =
            """
            node { sh 'touch "$MARK"' }
            runCells(maxParallel: 1, cells: [[name: 'a', os: 'linux'], [name: 'b/c', os: 'linux'], [name: 'w', os: 'windows']]) {
                cell -> sh "echo in ${cell.name}"
            }""";

    @TempDir
    Path scratch;

    private LocalRun three() throws IOException {
        return LocalRun.script(THREE, scratch)
                .env("MARK", scratch.resolve("mark").toString());
    }

    @Test
    void onlyTheChosenRunAndEachHasItsLog() throws IOException {
        var run = three().with("--cell", "b/c", "--cell", "w").run();
        assertThat(run.stages()).containsExactly(entry("a", "skipped"), entry("b/c", "passed"), entry("w", "skipped"));
        Path log = run.build().folder().path().resolve("logs/b_c.log");
        assertThat(run.log()).contains("not chosen by --cell", "log: " + log, "SUCCESS, apart from what was skipped");
        assertThat(log).content().contains("in b/c").doesNotContain("touch", "windows");
    }

    @Test
    void aWrongNameIsRefusedBeforeAnyWork() {
        assertThatThrownBy(() -> three().with("--cell", "a", "--cell", "b").run())
                .hasMessage("There is no cell 'b'. With these parameters, the cells are:\n  a\n  b/c\n  w");
        assertThat(scratch.resolve("mark")).doesNotExist();
        assertThatThrownBy(() ->
                        LocalRun.script("echo 'x'", scratch).with("--cell", "a").run())
                .hasMessageContaining("This run has no cells");
    }

    @Test
    void aRunInWhichNoCellRanFails() throws IOException {
        var run = three().with("--cell", "w").run();
        assertThat(run.log()).contains("None of the chosen cells can run here");
        assertThat(run.status()).isOne();
    }

    @Test
    void namesThatACommandGivesAreCheckedOnceTheyAreKnown() throws IOException {
        LocalRun run = LocalRun.script(
                        "node { runCells(cells: [[name: 'v' + sh(script: 'printf 1', returnStdout: true)]]) { sh 'true' } }",
                        scratch)
                .with("--cell", "v1");
        assertThat(run.run().status()).isZero();
        assertThat(run.with("--cell", "v2").run().log()).contains("There is no cell 'v2'", "Result: FAILURE");
    }

    @Test
    void aPartialRunTakesNoCredential() {
        assertThatThrownBy(() ->
                        three().with("--cell", "a").credential("token", "x").run())
                .hasMessageContaining("--cell takes no --credential");
    }

    @ParameterizedTest
    @EnumSource(Port.class)
    void aPortRunsOneOfItsCells(Port port) {
        LocalRun run = LocalRun.of(port.sample(), scratch)
                .jenkinsfile(port.jenkinsfile())
                .dryRun(Os.LINUX);
        if (port.hasPlatforms()) {
            run.param("PLATFORMS", "linux, windows");
        }
        var all = run.run();
        String cell = all.build().cellNames().stream()
                .filter(name -> !all.commands(name).isEmpty())
                .findFirst()
                .orElseThrow();
        assertThat(run.with("--cell", cell).run().commands()).isEqualTo(all.commands(cell));
    }

    @Test
    void aCellsLogHasItsFailureAndNoSecret() throws IOException {
        var run = LocalRun.script(
                        """
                runCells(cells: [[name: '../x', label: 'any']]) {
                    withCredentials([string(credentialsId: 'token', variable: 'T')]) { sh 'echo $T; exit 3' }
                }""",
                        scratch)
                .credential("token", "hunter2")
                .run();
        assertThat(run.build().folder().path().resolve("logs/_._x.log"))
                .content()
                .contains("****", "exit code 3")
                .doesNotContain("hunter2");
    }
}
