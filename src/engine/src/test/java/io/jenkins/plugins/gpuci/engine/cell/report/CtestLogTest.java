package io.jenkins.plugins.gpuci.engine.cell.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CtestLogTest {
    @TempDir
    Path folder;

    private List<String> read(String log) throws IOException {
        return CtestLog.read(Files.writeString(folder.resolve("log"), log)).stream()
                .map(test -> (test.name() + ": " + test.status() + " " + test.message() + " " + test.output()).strip())
                .toList();
    }

    @Test
    void everyOutcomeIsReadAsCtest321WritesIt() throws IOException {
        assertThat(
                        read(
                                """
                [HANDLER_OUTPUT]\s
                    Start 1: a
                1/7 Test #1: a ................................   Passed    0.01 sec
                    Start 2: b c
                2/7 Test #2: b c ..............................***Failed    0.01 sec
                out

                    Start 3: m
                Unable to find executable: nothing

                [HANDLER_OUTPUT]\s
                3/7 Test #3: m ................................
                ***Not Run   0.00 sec
                    Start 4: s
                4/7 Test #4: s ................................***Skipped   0.00 sec
                    Start 5: d
                5/7 Test #5: d ................................***Not Run (Disabled)   0.00 sec
                    Start 6: r
                6/7 Test #6: r ................................***Failed  Required regular expression not found. Regex=[xx
                ]  0.01 sec

                    Start 7: h
                """))
                .containsExactly(
                        "a: PASSED",
                        "b c: FAILED Failed out",
                        "m: FAILED Not Run",
                        "s: SKIPPED Skipped",
                        "d: SKIPPED Not Run (Disabled)",
                        "r: FAILED Failed Required regular expression not found. Regex=[xx ]",
                        "h: SKIPPED " + TestCase.UNFINISHED);
    }

    @Test
    void anotherCtestsOutputAndTestsThatDiedOfTheStopAreNoResults() throws IOException {
        assertThat(
                        read(
                                """
                    Start 1: outer
                    Start 2: killed
                    Start 3: cut
                1/3 Test #1: outer ............................***Failed    0.01 sec
                    Start 1: inner
                1/1 Test #1: inner ............................   Passed    0.01 sec
                2/3 Test #2: killed ...........................Subprocess terminated***Exception:   4.00 sec
                3/3 Test #3: cut ..."""))
                .containsExactly(
                        "outer: FAILED Failed",
                        "killed: SKIPPED " + TestCase.UNFINISHED,
                        "cut: SKIPPED " + TestCase.UNFINISHED);
    }
}
