package io.jenkins.plugins.gpuci.plugin.tools;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.steps.WithCudaStep;
import io.jenkins.plugins.gpuci.plugin.tools.steps.WithOpenClStep;
import io.jenkins.plugins.gpuci.plugin.tools.steps.WithRocmStep;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.workflow.cps.SnippetizerTester;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepConfigTester;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvnet.hudson.test.JenkinsRule;

/** What the steps take, and what they give their blocks. */
class ToolchainStepTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final Vendors vendors = new Vendors();
    static FakeGpuMachine machine;
    static DumbSlave agent;
    static JenkinsRule j;

    @BeforeAll
    static void connectAnAgent() throws Exception {
        j = controller.rule();
        machine = controller.newMachine().nvidia(FakeGpuMachine.A100, 1);
        agent = controller.agent("box", machine, 4);
    }

    @BeforeEach
    void useTheMirror() {
        vendors.configure();
    }

    @AfterEach
    void nothingStaysHeld() throws Exception {
        await("no toolchain is held", () -> AgentStore.list(agent).stream().noneMatch(StoredToolchain::inUse));
    }

    @AfterAll
    static void stopTheMirror() {
        vendors.close();
    }

    static String onAgent(Result expected, String script) throws Exception {
        return JenkinsRule.getLog(controller.build(expected, "node('box') {\n" + script + "\n}"));
    }

    @Test
    void givesTheLibrariesAndTheHostCompilerToTheBlockTheLogAndTheBuildsPage() throws Exception {
        vendors.nvidia.cudnn("9.1.0", "cuda12");
        machine.program("gcc-9", "echo 9.5.0").program("g++-9", "echo 9.5.0");
        ToolchainConfiguration.get().setDownloadOnController(true);
        var run = controller.build(
                Result.SUCCESS,
                """
                node('box') {
                    withCuda(version: '12.1', components: ['cudnn@9'], hostCompiler: "gcc@${9}") {
                        sh 'test "$($CUDAHOSTCXX)" = 9.5.0 && test -f "${CPLUS_INCLUDE_PATH%%:*}/cudnn.h"'
                        withCuda(version: '12.1', hostCompiler: null) { sh 'test -z "${CPLUS_INCLUDE_PATH+set}"' }
                    }
                }""");
        assertThat(JenkinsRule.getLog(run))
                .contains(
                        "Using CUDA 12.1.1 with cuDNN 9.1.0 from vendor",
                        "Using GCC 9.5.0 from system as the host compiler");
        assertThat(j.createWebClient().withJavaScriptEnabled(false).getPage(run).asNormalizedText())
                .contains("cuda 12.1.1", "cudnn 9.1.0", "gcc 9.5.0");
    }

    @Test
    void theHoldOfAnAgentThatIsGoneIsReleasedByTheNextThatSharesItsStore() throws Exception {
        var variables = new HashMap<>(controller.newMachine().environment());
        variables.put("GPU_CI_HOME", new AgentStore(agent, Map.of()).path());
        DumbSlave pod = controller.agent("pod", variables, 1);
        var run = controller.start("node('pod') { withCuda('12.1') { echo 'holding'; sleep 600 } }");
        j.waitForMessage("holding", run);
        pod.toComputer().disconnect(null).get();
        controller.jenkins().removeNode(pod);
        run.doStop();
        j.waitForCompletion(run);
        await("the hold is stranded", () -> !StrandedHolds.get().all().isEmpty());
        assertThat(AgentStore.list(agent)).anyMatch(StoredToolchain::inUse);
        assertThat(new StrandedHolds().all()).as("after a restart").hasSize(1);

        onAgent(Result.SUCCESS, "withCuda('12.1') {}");

        assertThat(StrandedHolds.get().all()).isEmpty();
        await("no toolchain is held", () -> AgentStore.list(agent).stream().noneMatch(StoredToolchain::inUse));
    }

    @Test
    void takesVersionsAndListsAsPeopleTypeThemEvenInDeclarative() throws Exception {
        vendors.nvidia.standIn("12.10.0").standIn("13.0.2");
        var run = controller.build(
                Result.SUCCESS,
                """
                pipeline {
                    agent { label 'box' }
                    stages { stage('All') { steps {
                        withCuda(12.1) { echo "a=$GPU_CI_CUDA_VERSION" }
                        withCuda(12.10) { echo "b=$GPU_CI_CUDA_VERSION" }
                        withCuda(13) { echo "c=$GPU_CI_CUDA_VERSION" }
                        withCuda(version: 13, components: 'cublas, cufft\\ncurand') {
                            sh 'cd "$CUDA_PATH/include" && ls cublas.h cufft.h curand.h'
                        }
                        withCuda(version: " v${12}.1 ", components: ['cublas', "cu${'fft'}"], architectures: 80) {
                            sh 'cd "$CUDA_PATH/include" && ls cublas.h cufft.h'
                        }
                        withCuda(version: 'latest', components: '', architectures: [60]) { echo "d=$GPU_CI_CUDA_VERSION" }
                    } } }
                }""");
        assertThat(JenkinsRule.getLog(run)).contains("a=12.1.1", "b=12.10.0", "c=13.0.2", "d=12.10.0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
                    withCuda('12; rm -rf')                          | '12; rm -rf' is not a version
                    withCuda(version: '12', hostCompiler: 'gcc')    | 'gcc' is not a host compiler
                    withCuda(params.UNSET)                          | The version is empty
                    withCuda('9.9')                                 | No source has CUDA 9.9
                    withRocm(version: 6, components: ['../hipblas']) | The component '../hipblas' is not a plain name
                    """)
    void failsWithOneLine(String step, String cause) throws Exception {
        assertThat(onAgent(Result.FAILURE, step + " { echo 'inside' }"))
                .contains("ERROR: " + cause)
                .doesNotContain("inside", "\tat ", "Exception");
    }

    @Test
    void refusesAMisspeltOption() throws Exception {
        assertThat(onAgent(Result.FAILURE, "withCuda(version: '12.1', component: 'cublas') {}"))
                .contains(
                        "withCuda has no option 'component'. Did you mean 'components'? Its options are: version, components, architectures, hostCompiler.");
    }

    @Test
    void usesTheAgentsOwnToolkitAndExplainsAnOldDriver() throws Exception {
        var old = controller.newMachine().nvidia(FakeGpuMachine.A100, 1).set(0, "driver_version", "470.82.01");
        old.file("/usr/local/cuda-12.4/version.json", "{\"cuda\": {\"version\": \"12.4.1\"}}");
        old.file("/usr/local/cuda-12.4/bin/nvcc", "");
        controller.agent("old", old, 1);

        var run = controller.build(Result.SUCCESS, "node('old') { withCuda('12.4') {} }");

        assertThat(JenkinsRule.getLog(run))
                .contains("Using CUDA 12.4.1 from system in " + old.sysroot())
                .contains("WARNING: CUDA 12.4.1 needs driver 525 or newer, and this machine has 470.82.01");
        assertThat(vendors.server.requests()).isEmpty();
    }

    @Test
    void khronosWinsWhicheverStepIsOutermost() throws Exception {
        assertThat(
                        onAgent(
                                Result.SUCCESS,
                                """
                        def check = { sh 'test "${LD_LIBRARY_PATH%%:*}" = "$OpenCL_ROOT/lib" && nvcc && hipcc' }
                        withOpenCl('v2022.09.30') { withCuda('12.1') { withRocm('6.0.2') { check() } } }
                        withRocm('6.0.2') { withCuda('12.1') { withOpenCl('v2022.09.30') { check() } } }"""))
                .contains("Using OpenCL 2022.09.30 from vendor", "Using ROCm 6.0.2 from vendor");
    }

    @Test
    void survivesItsFormAndTheSnippetGenerator() throws Exception {
        var cuda = new WithCudaStep("12.10");
        var rocm = new WithRocmStep("6.0.2");
        rocm.setComponents("hipblas, hipfft");
        rocm.setArchitectures("gfx90a");
        rocm.setHostCompiler("gcc@11");
        var snippets = new SnippetizerTester(j);
        snippets.assertRoundTrip(cuda, "withCuda('12.10') {\n    // some block\n}");
        snippets.assertRoundTrip(
                rocm,
                "withRocm(architectures: 'gfx90a', components: 'hipblas, hipfft', hostCompiler: 'gcc@11', version: '6.0.2') {\n    // some block\n}");
        for (Step step : List.of(cuda, rocm, new WithOpenClStep("v2022.09.30"))) {
            j.assertEqualDataBoundBeans(step, new StepConfigTester(j).configRoundTrip(step));
            var model = DescribableModel.of(step.getClass());
            assertThat(model.getHelp()).contains(step.getDescriptor().getFunctionName());
            for (var parameter : model.getParameters()) {
                assertThat(parameter.getHelp()).as(parameter.getName()).isNotBlank();
            }
        }
    }
}
