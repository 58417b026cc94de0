package io.jenkins.plugins.gpuci.plugin.steps;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI210;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.P400;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import java.util.List;
import org.jenkinsci.plugins.workflow.cps.SnippetizerTester;
import org.jenkinsci.plugins.workflow.steps.StepConfigTester;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvnet.hudson.test.JenkinsRule;

class WithGpuStepTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static FakeGpuMachine machine;
    static JenkinsRule j;

    @BeforeAll
    static void connectAMixedMachine() throws Exception {
        j = controller.rule();
        machine = controller.newMachine().nvidia(P400, 1).nvidia(A100, 1).amd(MI210, 2);
        controller.agent("mixed", machine, 4).setLabelString("amd nvidia-docker");
    }

    @AfterEach
    void nothingIsLeft() throws Exception {
        Cards.awaitNoneHeldOrWanted();
    }

    @Test
    void showsTheBlockItsCardAndHidesTheRest() throws Exception {
        var run = controller.build(
                Result.SUCCESS,
                """
                node('sm_80') {
                    echo "node has ${gpuInfo().size()}"
                    withGpu(label: 'sm_80-or-newer && nvidia-docker') {
                        sh 'echo "cuda=$CUDA_VISIBLE_DEVICES rocr=$ROCR_VISIBLE_DEVICES arch=$GPU_CI_ARCHITECTURES"'
                        echo "lease has ${gpuInfo().collect { it.model }}"
                    }
                    echo "after: ${env.CUDA_VISIBLE_DEVICES}"
                }""");
        assertThat(JenkinsRule.getLog(run))
                .contains("node has 4", "cuda=" + machine.nvidiaId(1) + " rocr=-1 arch=80")
                .contains("lease has [NVIDIA A100-SXM4-40GB]", "after: null");
        assertThat(run.getAction(BuildUsage.class).getCards()).extracting("id").containsExactly(machine.nvidiaId(1));
    }

    @Test
    void aHandSetVendorLabelDoesNotMakeOtherCardsMatch() throws Exception {
        var run = controller.build(Result.FAILURE, "node('mixed') { withGpu(label: 'amd', count: 3) {} }");
        j.assertLogContains("ERROR: Asked for 3 cards matching 'amd', but mixed has 2 x AMD Instinct MI210", run);
    }

    @Test
    void waitsForTheHolderThroughSavedConfiguration() throws Exception {
        var first = controller.start("node('mixed') { withGpu(label: 'sm_80') { semaphore 'first' } }");
        SemaphoreStep.waitForStart("first/1", first);
        j.configRoundtrip();
        j.configRoundtrip(controller.jenkins().getNode("mixed"));

        var second = controller.start("node('mixed') { withGpu(label: 'sm_80') { echo 'my turn' } }");
        j.waitForMessage("Waiting for 1 card matching 'sm_80': matching cards are in use", second);
        j.assertLogNotContains("my turn", second);
        SemaphoreStep.success("first/1", null);
        j.assertBuildStatusSuccess(j.waitForCompletion(second));
    }

    @Test
    void nestedRequestsGetOtherCardsOrFailAtOnce() throws Exception {
        var run = controller.build(
                Result.FAILURE,
                """
                node('mixed') {
                    withGpu(label: 'amd') { withGpu(label: 'amd') {
                        echo "inner has ${env.GPU_CI_DEVICES}"
                        withGpu(label: 'amd') { echo 'impossible' }
                    } }
                }""");
        assertThat(JenkinsRule.getLog(run)).contains("inner has " + machine.amdId(1), "would wait on itself");
    }

    @Test
    void aWaitEndsAtItsTimeoutOrOnAbort() throws Exception {
        var holder = controller.start("node('mixed') { withGpu(label: 'sm_80') { semaphore 'hold' } }");
        SemaphoreStep.waitForStart("hold/1", holder);

        var late = controller.build(
                Result.ABORTED, "node('mixed') { withGpu(label: 'sm_80', timeout: 1, unit: 'SECONDS') {} }");
        j.assertLogContains("Timed out waiting for 1 card matching 'sm_80'", late);

        var aborted = controller.start("node('mixed') { withGpu(label: 'sm_80') {} }");
        j.waitForMessage("Waiting for 1 card", aborted);
        aborted.doStop();
        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(aborted));
        holder.doStop();
        j.assertBuildStatus(Result.ABORTED, j.waitForCompletion(holder));
    }

    @Test
    void aLabelNeedsNoNameAndAUnitNoCapitals() throws Exception {
        var run = controller.build(
                Result.SUCCESS,
                """
                pipeline {
                    agent { gpu 'amd' }
                    stages {
                        stage('steps') { steps {
                            echo "agent has ${env.GPU_CI_ARCHITECTURES}"
                            timeout(1) { withGpu('sm_80') { echo "step has ${env.GPU_CI_ARCHITECTURES}" } }
                            withGpu(count: 1, timeout: 30, unit: 'seconds') { echo 'in seconds' }
                            script { env.WANTED = 'sm_80' }
                        } }
                        stage('expression') {
                            agent { gpu "${env.WANTED}" }
                            steps { echo "stage has ${env.GPU_CI_ARCHITECTURES}" }
                        }
                        stage('any') {
                            agent { gpu true }
                            steps { echo "any has ${env.GPU_CI_ARCHITECTURES}" }
                        }
                    }
                }""");
        assertThat(JenkinsRule.getLog(run))
                .contains("agent has gfx90a", "step has 80", "in seconds", "stage has 80", "any has 61");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            label: 'nvidia &&' | has its end where a label belongs
            count: 0           | must be from 1 to 256, not 0
            cuont: 2           | Did you mean 'count'
            lable: 'amd'       | Did you mean 'label'
            count: ''          | whole number
            count: 1.5         | whole number
            unit: 'weeks'      | weeks
            timeout: -1        | 0, for no limit, or more
            """)
    void badArgumentsAreNamed(String arguments, String message) throws Exception {
        var run = controller.build(Result.FAILURE, "node('mixed') { withGpu(" + arguments + ") {} }");
        assertThat(JenkinsRule.getLog(run)).contains(message).doesNotContain("\tat ");
    }

    @Test
    void formsAndSnippetsKeepEveryArgument() throws Exception {
        var snippets = new SnippetizerTester(j);
        snippets.assertRoundTrip(new GpuInfoStep(), "gpuInfo()");
        snippets.assertRoundTrip(new WithGpuStep(null), "withGpu {\n    // some block\n}");
        for (var step : List.of(new WithGpuStep(null), new GpuNodeStep(null))) {
            j.assertEqualDataBoundBeans(step, new StepConfigTester(j).configRoundTrip(step));
            step.setLabel("amd");
            step.setCount(2);
            step.setTimeout(3);
            step.setUnit("HOURS");
            j.assertEqualDataBoundBeans(step, new StepConfigTester(j).configRoundTrip(step));
            snippets.assertRoundTrip(
                    step,
                    step.getDescriptor().getFunctionName()
                            + "(count: 2, label: 'amd', timeout: 3, unit: 'HOURS') {\n    // some block\n}");
            assertThat(j.executeOnServer(() -> step.getDescriptor().getHelpFile("label")))
                    .isNotNull();
        }
    }
}
