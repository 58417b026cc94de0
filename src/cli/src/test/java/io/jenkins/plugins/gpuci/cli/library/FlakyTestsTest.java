package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlakyTestsTest {
    private static final String TESTS =
            """
            add_test(NAME steady COMMAND true)
            add_test(NAME once COMMAND sh -c "test -e once || { touch once; echo the first run failed; exit 1; }")
            add_test(NAME twice COMMAND sh -c "echo >> twice; test $(wc -l < twice) -gt 2")
            add_test(NAME gone COMMAND sh -c "test -e gone && exit 77; touch gone; exit 1")
            set_tests_properties(gone PROPERTIES SKIP_RETURN_CODE 77)
            """;

    @TempDir
    Path scratch;

    @Test
    void aTestHasSoManyMoreRunsAndASkipMendsNoFailure() throws IOException {
        var run = new GpuCells(scratch).tests(TESTS).run("cells: [[name: 'a']], testRetries: 1");

        assertThat(run.tests())
                .as(run.log())
                .containsExactly("a / steady: PASSED", "a / once: FLAKY", "a / twice: FAILED", "a / gone: FAILED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "gpus: 1, testsPerCard: 1, requireGpuUse: false,"})
    void aPresetsOwnRepeatIsPublishedAsFlakyWithTheFailedRunsOutput(String options) throws IOException {
        var run = new GpuCells(scratch)
                .tests(TESTS)
                .file(
                        "CMakePresets.json",
                        """
                        {"version": 3, "configurePresets": [{"name": "ci", "binaryDir": "out"}],
                         "testPresets": [{"name": "ci", "configurePreset": "ci",
                                          "execution": {"repeat": {"mode": "until-pass", "count": 3}}}]}""")
                .run("cells: [[name: 'a']], preset: 'ci', excludeTests: 'gone', " + options
                        + " afterTests: { echo readFile('out/ctest-a.xml') }");

        assertThat(run.log())
                .contains("1 passed, 0 failed, 2 flaky.", "flaky: a / once", "Result: SUCCESS")
                .contains("<flakyFailure message=\"Failed\"><stackTrace>the first run failed");
    }
}
