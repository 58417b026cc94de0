package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.KhronosLayout;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cards are stand-ins and so are the compilers; CMake and CTest are real. */
class CellsAndHooksTest {
    private static final String REPORT =
            "writeFile file: 'out.xml', text: '<testsuite><testcase classname=\"own\" name=\"one\">%s</testcase></testsuite>'";

    static LoopbackMirror mirror;
    static String cuda;

    @TempDir
    Path scratch;

    @BeforeAll
    static void publishToolchains() throws IOException {
        mirror = new LoopbackMirror();
        cuda = new NvidiaLayout(mirror).standIn("13.0.2").url();
    }

    @AfterAll
    static void stop() {
        mirror.close();
    }

    private LocalRun pipeline(String options) throws IOException {
        return LocalRun.of(Checkout.root().resolve("test/cmake/cells"), scratch)
                .jenkinsfile(Files.writeString(scratch.resolve("Jenkinsfile"), "gpuPipeline(" + options + ")"))
                .with("--mirror", "cuda=" + cuda);
    }

    private LocalRun onACard(String options) throws IOException {
        return pipeline(options).machine(new FakeGpuMachine(scratch.resolve("machine")).nvidia(FakeGpuMachine.H100, 1));
    }

    @Test
    void hooksRunInOrderWithTheToolchainAndOnlyTheTestsHaveACard() throws IOException {
        var run = onACard(
                        """
                        cuda: 13, environment: [MODE: 'a "b" $c'],
                        beforeBuild: { c -> echo "before ${c.name} ${env.GPU_CI_CUDA_VERSION} ${env.CUDAARCHS} ${env.GPU_CI_DEVICES}" },
                        build: { c -> sh 'echo "build $MODE [$GPU_CI_DEVICES]"' },
                        test: { c -> echo "test ${c.architectures} ${env.GPU_CI_DEVICES != null}" },
                        afterTests: { echo "after ${env.GPU_CI_CUDA_VERSION} ${env.GPU_CI_DEVICES}" }""")
                .run();
        assertThat(run.log())
                .containsSubsequence(
                        "before cuda-13 13.0.2 90 null", "build a \"b\" $c []", "test [90] true", "after 13.0.2 null")
                .doesNotContain("+ cmake", "+ ctest");
        assertThat(run.result()).isEqualTo("SUCCESS");
    }

    @Test
    void aHooksOwnCmakeProjectIsBuiltForTheCellsCards() throws IOException {
        var run = onACard(
                        "cuda: 13, beforeBuild: { cmakeProject(build: 'dependency', definitions: [WHO: 'dependency']) }")
                .run();
        assertThat(run.log()).containsSubsequence("built dependency for 90", "built  for 90");
    }

    @Test
    void aHooksPyTorchIsToldOfTheCellsCardsUnlessItHasBeenAlready() throws IOException {
        var run = onACard(
                        """
                        build: { c -> echo "${c.name}: ${env.TORCH_CUDA_ARCH_LIST}" }, test: { },
                        cells: [
                            [name: 'card', cuda: 13],
                            [name: 'named', cuda: 13, architectures: '80-real 90', buildOn: 'pool'],
                            [name: 'own', cuda: 13, environment: [TORCH_CUDA_ARCH_LIST: 'Hopper']],
                            [name: 'cpu'],
                        ]""")
                .run();
        assertThat(run.log().lines()).contains("card: 9.0+PTX", "named: 8.0;9.0+PTX", "own: Hopper", "cpu: null");
    }

    @Test
    void aHookCanAddDefinitionsToItsOwnCellOnly() throws IOException {
        var run = pipeline(
                        """
                        definitions: [WHO: 'all'], test: false, cells: [[name: 'a'], [name: 'b']],
                        beforeBuild: { c -> c.definitions.WHO += "-${c.name}" }""")
                .run();
        assertThat(run.log()).containsSubsequence("built all-a for", "built all-b for");
    }

    @Test
    void theAgentThatTestsAsksForTheVeryReleasesThatBuilt() throws IOException {
        NvidiaLayout nvidia = new NvidiaLayout(mirror).cudnn("9.13.1", "cuda13");
        var run = onACard(
                        """
                        buildOn: 'pool', build: false, test: { }, afterTests: { c -> echo "${c.cuda} ${c.opencl} ${c.components}" },
                        cells: [[cuda: 13, components: 'cudnn', opencl: 'v2022.09.30']]""")
                .with("--mirror", "cudnn=" + nvidia.url("cudnn"))
                .with(
                        "--mirror",
                        "opencl="
                                + new KhronosLayout(mirror)
                                        .standIn("v2022.09.30")
                                        .url())
                .run();
        assertThat(run.log()).contains("13.0.2 2022.09.30 [cudnn, cudnn@9.13.1]");
    }

    @Test
    void aCellWithNoToolchainRunsItsTestsWithNoCard() throws IOException {
        var run = pipeline("cells: [[cuda: 13], [name: 'host', test: { echo 'tested on the host' }]]")
                .run();
        assertThat(run.stages()).containsExactly(entry("cuda-13", "partly skipped"), entry("host", "passed"));
        assertThat(run.log()).contains("tested on the host");
    }

    @Test
    void eachCellsOptionsReachItsCommands() throws IOException {
        var run = pipeline(
                        """
                        definitions: [ALL: 1, OWN: 0], testTimeout: 7, excludeTests: 'slow', cells: [
                            [cuda: 13, hostCompiler: 'gcc@12', opencl: 'v2022.09.30', definitions: [OWN: 1], targets: 'a b', install: 'p'],
                            [name: 'host', buildType: 'Debug', tests: 't', testLabels: 'l', excludeTestLabels: 'x', excludeTests: '']]""")
                .dryRun(Os.LINUX)
                .run();
        assertThat(run.log())
                .contains("the host compiler gcc@12", "Would use OpenCL", "'opencl-gpu && nvidia && runs-cuda-13'");
        assertThat(String.join("\n", run.commands("cuda-13-opencl-v2022.09.30")))
                .contains("-DALL=1 -DOWN=1", "--target a b", "cmake --install", "--exclude-regex slow", "--timeout 7");
        assertThat(String.join("\n", run.commands("host")))
                .contains("=Debug", "-DALL=1 -DOWN=0", "--label-regex l --label-exclude x --tests-regex t --timeout 7");
    }

    @Test
    void aFailedTestStillPublishesAndNamesItsPhase() throws IOException {
        var run = onACard(
                        """
                        cells: [[name: 'a', cuda: 13], [name: 'b']], junit: '*.xml', artifacts: ['who.txt', 'none.txt'],
                        build: { c -> writeFile file: 'who.txt', text: c.name }, afterTests: { echo 'went on' },
                        test: { %s; sh 'exit 3' }"""
                                .formatted(REPORT.formatted("<failure/>")))
                .run();
        assertThat(run.tests()).containsExactly("own / one: FAILED", "own / one: FAILED");
        assertThat(run.artifacts().resolve("a/who.txt")).hasContent("a");
        assertThat(run.artifacts().resolve("b/who.txt")).hasContent("b");
        assertThat(run.log())
                .contains("a failed in the test phase: script returned exit code 3")
                .doesNotContain("went on");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            beforeBuild: { error 'no' }, junit: 'x.xml'  | failed in the beforeBuild phase: no
            build: false, test: { }, afterTests: { error 'no' } | failed in the afterTests phase: no
            build: false, test: { }, junit: 'x.xml'      | failed in the publish phase: junit found no test results
            build: false, test: false, artifacts: '*.whl' | failed in the publish phase: No file matches the artifacts '*.whl'""")
    void aFailureNamesItsPhase(String options, String message) throws IOException {
        var run = onACard("cuda: 13, " + options).run();
        assertThat(run.log()).contains("cuda-13 " + message);
        assertThat(run.result()).isEqualTo("FAILURE");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            build: { error 'no' }                      | failed   | failed in the build phase, which is allowed: no
            definitions: [FAIL_ON: 'v13.0.2']          | failed   | failed in the test phase, which is allowed
            junit: 'out.xml', test: { report('failure') } | unstable | is unstable, which is allowed
            junit: 'out.xml', test: { report('skipped') } | unstable | is unstable, which is allowed""")
    void aCellThatMayFailIsShownAsItEndedAndLeavesTheBuildAlone(String options, String stage, String status)
            throws IOException {
        String written = options.replaceAll("report\\('(\\w+)'\\)", REPORT.formatted("<$1/>"));
        var run = onACard("failFast: true, cells: [[name: 'next', cuda: 13, allowFailure: true, " + written
                        + "], [cuda: 13]]")
                .run();
        assertThat(run.stages()).containsExactly(entry("next", stage), entry("cuda-13", "passed"));
        assertThat(run.log()).contains("next " + status, "Result: SUCCESS");
    }

    @Test
    void testsThatAllSkipThemselvesOnACardAreNotGreen() throws IOException {
        var run = onACard("cuda: 13, build: false, junit: 'out.xml', test: { " + REPORT.formatted("<skipped/>") + " }")
                .run();
        assertThat(run.result()).as(run.log()).isEqualTo("UNSTABLE");
    }

    @Test
    void testsThatAreLeftOutNeedLeaveNoFiles() throws IOException {
        var run = pipeline("cuda: 13, build: false, test: { }, junit: 'out.xml', artifacts: 'log.txt'");
        assertThat(run.param("RUN_TESTS", "false").run().stages()).containsExactly(entry("cuda-13", "passed"));
    }
}
