package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({
        "runCells(maxParalel: 1) { }, maxParallel",
        "acceptEvent(pull_request: 1), pullRequest",
        "shouldPublish(request: 1), requested",
        "checkoutProject(submodule: 1), submodules",
        "buildZluda(rcom: 1), rocm",
        "releaseZluda(credentials: 1), credentialsId",
        "buildClic(openCL: 1), opencl",
        "buildHamr(tests: 1), test",
        "buildQuda(arch: 1), architectures",
        "buildGinkgo(mixed: 1), mixedPrecision",
        "publishGithubRelease(preRelease: 1), prerelease",
        "debugOverSsh(key: 1), keys",
    })
    void aMisspeltOptionNamesTheNearest(String call, String meant) throws IOException {
        assertThat(LocalRun.script(call, scratch).run().log()).contains("Did you mean '" + meant + "'?");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            buildQuda(rocm: 6, architectures: 'gfx90a', jobs: -1)         | takes jobs as a whole number
            buildQuda(rocm: ['5.6.1', '6.0.2'], architectures: 'gfx90a')  | takes rocm as one text
            buildQuda(rocm: '5.0.2', architectures: 'gfx1100')            | ROCm 5.0.2 cannot compile for gfx1100
            buildQuda(rocm: 6, architectures: 'gfx90a gfx942')            | one architecture at a time
            buildHamr(rocm: 6, test: 'no')                                | takes test as true or false
            buildHamr(rocm: 6, definitions: [debug: [X: true]])           | takes definitions as a map of CMake variables
            buildGinkgo(cuda: 12, architectures: 60, debug: [key: 'x'])   | Did you mean 'keys'?
            buildGinkgo(cuda: 13, architectures: 60)                      | CUDA 13 cannot compile for 60
            buildZluda('5.7.1')                                           | as in buildZluda(rocm: '5.7.1')
            buildClic()                                                   | needs the option 'os'
            releaseZluda(builds: 'all', credentialsId: 't')               | takes builds as a list of maps
            buildEvent('push')                                            | It takes no argument
            """)
    void aBadOptionIsExplainedBeforeAnythingRuns(String call, String message) throws IOException {
        var outcome = LocalRun.script("node { " + call + " }", scratch).run();
        assertThat(outcome.log()).contains(message).doesNotContain("Checkout:");
        assertThat(outcome.commands()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, 2", "false, 0"})
    void theTextOfAFlagDecidesOnTestsAndAssertions(String test, int commands) throws IOException {
        var outcome = LocalRun.script(
                        "node { buildQuda(rocm: '6.0.2', architectures: 'gfx90a', test: '" + test + "') }", scratch)
                .dryRun(Os.LINUX)
                .run();
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
        assertThat(outcome.commands())
                .filteredOn(command -> command.startsWith("ctest") || command.contains("compile-options.cmake"))
                .hasSize(commands);
    }

    @Test
    void ginkgoGetsItsOwnWordForAllCards() {
        var outcome = PortRuns.onlyLinux(Port.GINKGO, PortRuns.dry(Port.GINKGO, Os.LINUX, scratch))
                .param("ARCHITECTURES", "All")
                .run();
        assertThat(outcome.commands()).anyMatch(command -> command.contains("-DGINKGO_CUDA_ARCHITECTURES=All"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            CLIC   | PLATFORMS     | mac         | Choose one or more of: linux, windows, macos.
            ZLUDA  | PLATFORMS     | ''          | Choose one or more of: linux, windows.
            QUDA   | ROCM_VERSIONS | ''          | There is no cell to run.
            QUDA   | ROCM_VERSIONS | 6.0.2 6.0.2 | Check the parameters for a repeated value.
            QUDA   | ARCHITECTURES | ''          | such as gfx90a, and buildQuda was given none
            """)
    void aBadParameterIsExplainedBeforeAnyCommand(Port port, String name, String value, String message) {
        var outcome = PortRuns.dry(port, Os.LINUX, scratch).param(name, value).run();
        assertThat(outcome.result()).isEqualTo("FAILURE");
        assertThat(outcome.log()).contains(message);
        assertThat(outcome.commands()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"QUDA, ROCM_VERSIONS", "QUDA, ARCHITECTURES", "HAMR, ROCM_COMPONENTS", "GINKGO, CUDA_VERSION"})
    void aParameterThatIsNoPlainNameReachesNoCommand(Port port, String name) {
        var outcome = PortRuns.onlyLinux(port, PortRuns.dry(port, Os.LINUX, scratch))
                .param(name, "$(whoami)'")
                .run();
        assertThat(outcome.result()).isEqualTo("FAILURE");
        assertThat(outcome.commands()).noneMatch(command -> command.contains("whoami"));
    }

    @Test
    void parametersAreReadAsPeopleTypeThem() {
        var outcome = PortRuns.dry(Port.GINKGO, Os.LINUX, scratch)
                .param("PLATFORMS", " Linux,\r\n")
                .param("CUDA_VERSION", " 12.1 ")
                .param("ARCHITECTURES", "sm_70, 8.0\n90")
                .param("MIXED_PRECISION", "false")
                .param("debug_enabled", "false")
                .param("LINUX_AGENT", " ")
                .run();
        assertThat(outcome.commands("gcc/cuda-12.1/release/shared (only compile)"))
                .anyMatch(command -> command.contains("PRECISION=OFF '-DGINKGO_CUDA_ARCHITECTURES=70;80;90'"));
    }

    @Test
    void runCellsReturnsEachResultInOrder() throws IOException {
        var outcome = LocalRun.script(
                        "echo runCells(maxParallel: 1, cells: [[name: 'b', n: 1], [name: 'a', n: 2]]) { it.n * 7 }.toString()",
                        scratch)
                .run();
        assertThat(outcome.log()).contains("[7, 14]");
    }

    @Test
    void aReleaseAgentCannotCloseTheBracketsAroundIt() throws IOException {
        var outcome = LocalRun.script(
                        "releaseZluda(credentialsId: 't', builds: [[commit: 'a']], allowed: 'safe', label: 'x) || (y')",
                        scratch)
                .env("GPU_CI_RELEASE_AGENTS", "os-linux")
                .run();
        assertThat(outcome.result()).isEqualTo("FAILURE");
        assertThat(outcome.log()).contains("cannot use its label").doesNotContain("stands in for an agent");
    }

    @Test
    void archivesOfDifferentCommitsAreNotReleased() throws IOException {
        var outcome = LocalRun.script(
                        "releaseZluda(credentialsId: 't', builds: [[commit: 'a'], [commit: 'b']])", scratch)
                .run();
        assertThat(outcome.log()).contains("The platforms built different commits (a, b)");
    }
}
