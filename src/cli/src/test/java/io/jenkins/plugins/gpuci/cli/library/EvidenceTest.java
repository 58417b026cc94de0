package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvidenceTest {
    @TempDir
    Path scratch;

    private GpuCells cells;

    @BeforeEach
    void aProjectWhoseGpuCodeIsOptional() throws IOException {
        cells = new GpuCells(scratch).sample("switched");
    }

    @Test
    void aGreenCellSaysWhatCompiledItAndWhichCardItOpenedInTheLogAndTheSummary() throws IOException {
        var run = cells.run("cuda: '13', definitions: [WITH_CUDA: true]");

        String evidence = "compiled with CUDA 13.0\\S* and GCC [\\d.]+; its tests opened NVIDIA H100 80GB HBM3"
                + " \\(GPU-\\S+\\); 2 passed, 0 failed\\.";
        assertThat(run.log())
                .containsPattern("(?s)Evidence for cuda-13: " + evidence + ".*\nStages\n.* " + evidence)
                .contains("Result: SUCCESS");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            definitions: [WITH_CUDDA: true]                | UNSTABLE | never opened their card, and nothing was compiled with CUDA 13
            definitions: [WITH_CUDDA: true]                | UNSTABLE | no option for: WITH_CUDDA. These options are off: WITH_CUDA.
            requireGpuUse: false                           | SUCCESS  | its tests never opened the card; 1 passed
            definitions: [WITH_CUDA: true], tests: 'host'  | UNSTABLE | The tests of cuda-13 never opened their card. Check
            test: false                                    | UNSTABLE | In cuda-13, nothing was compiled with CUDA 13
            test: false, definitions: [WITH_CUDA: true]    | SUCCESS  | ; no tests ran.
            gpus: 0                                        | UNSTABLE | ; no card was leased; 1 passed
            test: false, build: { sh 'cc checked.c' }      | SUCCESS  | is not verified; no tests ran.
            test: false, build: { sh 'cc -MD -DWITH_CUDA -I"$CUDA_PATH/include" checked.c' } | SUCCESS | cuda-13: compiled with CUDA 13
            build: false, test: { sh 'open-card' }         | SUCCESS  | is not verified; its tests opened NVIDIA H100
            build: false, test: { sh 'true' }              | UNSTABLE | its tests never opened the card; no test report.
            allowFailure: true                             | SUCCESS  | cuda-13 is unstable, which is allowed
            """)
    void aCellIsUnstableIfItIsSeenToHaveUsedNeitherCardNorToolchain(String options, String result, String message)
            throws IOException {
        assertThat(cells.run("cuda: '13', " + options).log()).contains(message, "Result: " + result);
    }

    @ParameterizedTest
    @CsvSource({"true, SUCCESS", "false, UNSTABLE"})
    void whereTheCardCannotBeWatchedTheBuildDecides(boolean withCuda, String result) throws IOException {
        cells.machine.mig(0, "3g.40gb").mig(1, "3g.40gb");

        var run = cells.run("cuda: '13', tests: 'host', definitions: [WITH_CUDA: " + withCuda + "]");

        assertThat(run.log()).contains("use of the card is not verified", "Result: " + result);
    }

    @Test
    @Tag("toolchains")
    void ninjasRecordsTellTheSame() throws IOException {
        var run = cells.run(
                "generator: 'Ninja', test: false, matrix: [cuda: '13', 'definitions.WITH_CUDA': [true, false]]");

        assertThat(run.stages().values()).as(run.log()).containsExactly("passed", "unstable");
    }

    @Test
    void aCommandOfTheProjectsOwnThatCallsTheCompilerIsNotTakenForNone() throws IOException {
        var run = cells.tests("add_custom_target(kernels ALL nvcc -ptx kernel.cu)")
                .run("cuda: '13', test: false");

        assertThat(run.log()).contains("is not verified", "Result: SUCCESS");
    }

    @Test
    void aScriptThatLeavesTheLeaseIsNamedWhateverTheCellRequires() throws IOException {
        var run = cells.run("gpus: 1, build: false, requireGpuUse: false,"
                + " test: { sh 'CUDA_VISIBLE_DEVICES=0 open-card; CUDA_VISIBLE_DEVICES=1 open-card' }");

        assertThat(run.log())
                .containsPattern("gpu is unstable: In gpu, open-card \\(pid \\d+\\) opened the card at 0000:1.:00.0");
    }

    @Test
    void runCtestInALeaseIsJudgedByWhatItsOwnTestsOpenAndAPlainLeaseOnlyLogs() throws IOException {
        var run = cells.script(
                        """
                node {
                    checkout scm
                    withCuda('13') {
                        cmakeProject(definitions: [WITH_CUDA: true])
                        stage('unleased') { runCtest(name: 'a', tests: 'host') }
                        stage('plain') { withGpu { sh 'true' } }
                        withGpu {
                            stage('kernel') { runCtest(name: 'b', tests: 'kernel') }
                            sleep 1
                            stage('host') { runCtest(name: 'c', tests: 'host') }
                            stage('excused') { runCtest(name: 'd', tests: 'host', requireGpuUse: false) }
                        }
                    }
                }""")
                .run();

        assertThat(run.stages().values())
                .as(run.log())
                .containsExactly("passed", "passed", "passed", "unstable", "passed");
        assertThat(run.log())
                .contains("Evidence: the lease's processes never opened the card.")
                .containsPattern("(?s)\nTests: .*\nEvidence for b: compiled with CUDA");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            timeout: 9                                 | FAILURE | false
            assertions: false                          | SUCCESS | true
            buildType: 'Release'                       | SUCCESS | true
            definitions: [CMAKE_BUILD_TYPE: 'Release'] | SUCCESS | true
            buildType: 'Debug'                         | FAILURE | false
            """)
    void assertionsStayOnUnlessTheUserChoseAndThenTheLogSaysSo(String options, String result, boolean said)
            throws IOException {
        var run = cells.run("cells: [[name: 'host']], environment: [BROKEN: 1], " + options);

        assertThat(run.result()).as(run.log()).isEqualTo(result);
        assertThat(run.log().contains("The build type Release defines NDEBUG")).isEqualTo(said);
    }
}
