package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.fixtures.mirror.RocmLayout;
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
class GpuPipelineTest {
    private static final Path PROJECT = Checkout.root().resolve("test/cmake/cells");

    static LoopbackMirror mirror;
    static String cuda;
    static String rocm;

    @TempDir
    Path scratch;

    @BeforeAll
    static void publishToolchains() throws IOException {
        mirror = new LoopbackMirror();
        cuda = new NvidiaLayout(mirror).standIn("12.1.1").standIn("13.0.2").url();
        rocm = new RocmLayout(mirror).standIn("6.0.2").url();
    }

    @AfterAll
    static void stop() throws Exception {
        mirror.close();
    }

    private LocalRun project() {
        return LocalRun.of(PROJECT, scratch).with("--mirror", "cuda=" + cuda, "--mirror", "rocm=" + rocm);
    }

    private LocalRun pipeline(String options) throws IOException {
        return project().jenkinsfile(Files.writeString(scratch.resolve("Jenkinsfile"), "gpuPipeline(" + options + ")"));
    }

    private FakeGpuMachine mixedMachine() {
        return new FakeGpuMachine(scratch.resolve("machine"))
                .nvidia(FakeGpuMachine.P400, 1)
                .nvidia(FakeGpuMachine.H100, 1)
                .amd(FakeGpuMachine.MI210, 1);
    }

    @Test
    void eachCellCompilesWithoutACardForTheCardsThatItsTestsMayGet() throws IOException {
        var run = project().machine(mixedMachine()).run();
        // The test on Jenkins expects the same file.
        assertThat(run.log()
                        .lines()
                        .filter(line -> line.matches("\\+ c(make|test) .*"))
                        .map(line -> line.replaceFirst("=/\\S+/build/", "=build/")))
                .containsExactlyElementsOf(Files.readAllLines(PROJECT.resolve("commands.txt")));
        assertThat(run.log())
                .containsSubsequence(
                        "built all for 61;90 holding ''",
                        "built all for 90 holding ''",
                        "built hip for gfx90a holding ''");
        assertThat(run.tests())
                .containsExactly(
                        "cuda-12_1 / leased: PASSED", "cuda-13 / leased: PASSED", "rocm-6_0_2 / leased: PASSED");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            build: true                                                                                     | gfx906
            architectures: 'gfx908'                                                                         | gfx908
            build: { cmakeProject(architectures: 'gfx908') }                                                | gfx908
            environment: [HCC_AMDGPU_TARGET: 'gfx942'], architectures: 'gfx908'                             | gfx942
            environment: [HCC_AMDGPU_TARGET: 'gfx942'], build: { cmakeProject(architectures: 'gfx908') }    | gfx942
            """)
    void hipccIsToldByTheCellsEnvironmentThenByNamedArchitecturesThenByTheAgent(String options, String target)
            throws IOException {
        String project = "project(p NONE)\\nmessage(STATUS \"Told $ENV{HCC_AMDGPU_TARGET}.\")";
        var run = pipeline(
                        "rocm: '6.0.2', test: false, beforeBuild: { writeFile(file: 'CMakeLists.txt', text: '%s') }, %s"
                                .formatted(project, options))
                .hostEnv("HCC_AMDGPU_TARGET", "gfx906")
                .machine(mixedMachine())
                .run();
        assertThat(run.log()).contains("Told " + target + ".");
    }

    @ParameterizedTest
    @CsvSource({"false, passed", "true, skipped"})
    void aFailingTestIsNeverRetried(boolean failFast, String nextCell) throws IOException {
        var run = pipeline("cuda: '12.1 13', definitions: [FAIL_ON: 'v12.1.1'], failFast: " + failFast)
                .machine(mixedMachine())
                .run();
        assertThat(run.stages()).containsExactly(entry("cuda-12.1", "failed"), entry("cuda-13", nextCell));
        assertThat(run.commands("cuda-12.1"))
                .filteredOn(command -> command.startsWith("ctest"))
                .hasSize(1);
    }

    @Test
    void withoutACardTheTestsAreSkippedAndWithTestsOffNothingIs() throws IOException {
        assertThat(pipeline("cuda: 13").run().stages()).containsExactly(entry("cuda-13", "partly skipped"));
        var off = pipeline("cuda: 13").param("RUN_TESTS", "false").run();
        assertThat(off.stages()).containsExactly(entry("cuda-13", "passed"));
        assertThat(off.log()).doesNotContain("nvidia &&");
    }

    @Test
    void optionsAreDefaultsOfParameters() throws IOException {
        var run = pipeline(
                        "cuda: 13, rocm: '6.0.2', components: [cuda: 'cublas'], architectures: '80, gfx942', label: 'a || b', gpus: 2")
                .param("CUDA_VERSIONS", " v12.1,\n12.1 ")
                .dryRun(Os.LINUX)
                .run();
        assertThat(run.stages()).containsOnlyKeys("cuda-12.1", "rocm-6.0.2");
        assertThat(run.log())
                .containsSubsequence(
                        "CUDA 12.1 with cublas",
                        "-DCMAKE_CUDA_ARCHITECTURES=80 -C",
                        "2 cards matching '(a || b) && nvidia && runs-cuda-12'",
                        "ROCm 6.0.2\n",
                        "Release -DCMAKE_HIP_ARCHITECTURES=gfx942",
                        "2 cards matching '(a || b) && amd && gfx942'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            test: false                        | gpuPipeline needs a toolchain
            cuda: 13, properties: ['x']        | gpuPipeline's 'properties' takes job properties
            cuda: 13, timeout: '2h'            | gpuPipeline takes timeout as a whole number from 1, not '2h'
            cuda: 13, test: 'yes'              | gpuPipeline takes test as true or false, or a closure, not 'yes'
            cuda: 13, label: [rcom: 'x']       | gpuPipeline's label has no option 'rcom'. Did you mean 'rocm'?
            cuda: 13, jobs: -1                 | gpuPipeline takes jobs as a whole number from 0, not -1
            cuda: 13, buildType: ['A', 'B']    | gpuPipeline takes buildType as one text, not ['A', 'B']
            cuda: 13, architectures: 'h100'    | gpuPipeline cannot use its architectures: 'h100' is not an architecture
            cuda: '12.1, 13', architectures: 60 | CUDA 13 cannot compile for 60
            cuda: 13, definitions: ['cuda-13': [X: true]] | gpuPipeline takes definitions as a map of CMake variables
            cuda: 13, definitions: '-DX=1'     | gpuPipeline takes definitions as a map""")
    void aWrongOptionFailsBeforeAnyCell(String options, String message) throws IOException {
        var run = pipeline(options).run();
        assertThat(run.log()).contains("ERROR: " + message);
        assertThat(run.stages()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            CUDA_VERSIONS | 14     | No card is known to run CUDA 14
            CUDA_VERSION  | 13     | The Jenkinsfile has no parameter CUDA_VERSION;
            CUDA_VERSIONS | 121    | No card is known to run CUDA 121
            CUDA_VERSIONS | 12,1   | No card is known to run CUDA 1.
            CUDA_VERSIONS | 12.x   | This build cannot use its CUDA_VERSIONS: '12.x' is not a version
            CUDA_AGENT    | big && | This build cannot use its CUDA_AGENT: The label expression 'big &&' has its end""")
    void aWrongParameterFailsBeforeAnyCell(String name, String value, String message) throws IOException {
        var run = pipeline("cuda: 13").param(name, value).run();
        assertThat(run.log()).contains("ERROR: " + message);
        assertThat(run.stages()).isEmpty();
    }

    @Test
    void aFailedCellNamesItsPhase() throws IOException {
        assertThat(pipeline("cuda: '12.4 12.1', definitions: [FAIL_ON: 'v12.1.1']")
                        .machine(mixedMachine())
                        .run()
                        .log())
                .contains("cuda-12.4 failed in the toolchain phase", "cuda-12.1 failed in the test phase");
    }

    @Test
    void presetsAndAssertionsReachTheCell() throws IOException {
        Path project = Files.createDirectories(scratch.resolve("project"));
        Files.writeString(
                project.resolve("CMakeLists.txt"),
                """
                cmake_minimum_required(VERSION 3.21)
                project(presets C)
                add_executable(checked checked.c)
                add_custom_target(unwanted ALL COMMAND false)
                enable_testing()
                add_test(NAME asserts COMMAND checked)
                add_test(NAME slow COMMAND false)
                """);
        Files.writeString(
                project.resolve("checked.c"),
                "#include <assert.h>\nint main(void) { int unset = 1; assert(!(unset = 0)); return unset; }\n");
        Files.writeString(
                project.resolve("CMakePresets.json"),
                """
                {"version": 3,
                 "configurePresets": [{"name": "ci", "binaryDir": "out", "cacheVariables": {"CMAKE_BUILD_TYPE": "Release"}}],
                 "buildPresets": [{"name": "one", "configurePreset": "ci", "targets": "checked"}],
                 "testPresets": [{"name": "quick", "configurePreset": "ci", "filter": {"exclude": {"name": "slow"}}}]}
                """);
        var run = LocalRun.script(
                        "gpuPipeline(cuda: 13, preset: 'ci', buildPreset: 'one', testPreset: [cuda: 'quick'], assertions: true)",
                        scratch)
                .with("--mirror", "cuda=" + cuda)
                .machine(mixedMachine())
                .run();
        assertThat(run.tests()).as(run.log()).containsExactly("cuda-13 / asserts: PASSED");
    }

    @Test
    void aCardThatCannotRunTheBuildIsNotLeased() throws IOException {
        var run = pipeline("cuda: 13, architectures: '9.0+PTX'")
                .machine(new FakeGpuMachine(scratch.resolve("machine")).nvidia(FakeGpuMachine.T4, 1))
                .run();
        assertThat(run.log()).contains("built  for 90 holding ''");
        assertThat(run.stages()).containsExactly(entry("cuda-13", "partly skipped"));
    }

    @Test
    void theParametersOfAnEarlierPropertiesStepStay() throws IOException {
        var run = LocalRun.script(
                        """
                        properties([parameters([string(name: 'CUDA_VERSIONS', defaultValue: '12.4')])])
                        gpuPipeline(cuda: 13, rocm: '6.0.2')""",
                        scratch)
                .param("ROCM_VERSIONS", "")
                .dryRun(Os.LINUX)
                .run();
        assertThat(run.stages()).as(run.log()).containsOnlyKeys("cuda-12.4");
    }

    @Test
    void eachCallHasItsOwnParametersUnlessItIsRepeated() throws IOException {
        var run = LocalRun.script(
                        "gpuPipeline(cuda: '12.1'); gpuPipeline(cuda: '12.4'); gpuPipeline(cuda: '12.1')", scratch)
                .param("CUDA_VERSIONS", "12.6")
                .param("CUDA_VERSIONS_2", "13")
                .dryRun(Os.LINUX)
                .run();
        assertThat(run.log()).doesNotContain("ERROR", "cuda-12.1", "cuda-12.4").contains("cuda-12.6", "cuda-13");
    }

    @Test
    void theJenkinsfilesOwnParametersCanBeTyped() throws IOException {
        var run = LocalRun.script(
                        "gpuPipeline(cuda: 13, properties: [parameters([string(name: 'EXTRA')])])\necho \"[$params.EXTRA]\"",
                        scratch)
                .param("EXTRA", "typed")
                .dryRun(Os.LINUX)
                .run();
        assertThat(run.log()).contains("[typed]");
    }
}
