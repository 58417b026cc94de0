package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Result;
import hudson.model.StringParameterValue;
import hudson.util.RemotingDiagnostics;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeDocker;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.fixtures.mirror.RocmLayout;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** The cards are stand-ins and so are the compilers; Jenkins, its agents, CMake and CTest are real. */
class GpuPipelineTest {
    private static final Path PROJECT = Checkout.root().resolve("test/cmake/cells");

    @RegisterExtension
    static final Controller controller = new Controller();

    static LoopbackMirror mirror;
    static ProjectJobs jobs;
    static JenkinsRule j;

    @BeforeAll
    static void setUpAFleet() throws Exception {
        j = controller.rule();
        jobs = ProjectJobs.on(controller);
        mirror = new LoopbackMirror();
        ToolchainConfiguration.get()
                .setMirrors(List.of(
                        new ToolchainMirror(
                                "cuda",
                                new NvidiaLayout(mirror)
                                        .standIn("12.1.1")
                                        .standIn("13.0.2")
                                        .url()),
                        new ToolchainMirror(
                                "rocm", new RocmLayout(mirror).standIn("6.0.2").url())));
        controller.agent(
                "green", controller.newMachine().nvidia(FakeGpuMachine.P400, 1).nvidia(FakeGpuMachine.H100, 1), 2);
        controller.agent("red", controller.newMachine().amd(FakeGpuMachine.MI210, 1), 1);
    }

    @AfterAll
    static void stopTheMirror() {
        mirror.close();
    }

    private static WorkflowJob job(String script) throws Exception {
        return jobs.create(Map.of(
                "CMakeLists.txt",
                Files.readString(PROJECT.resolve("CMakeLists.txt")),
                "Jenkinsfile",
                "@Library('gpu-ci') _\n" + script));
    }

    @Test
    void itRunsTheLocalRunnersCommandsAndThenOffersItsChoices() throws Exception {
        WorkflowJob job = jobs.create(PROJECT, "Jenkinsfile");
        var first = j.buildAndAssertSuccess(job);
        String log = JenkinsRule.getLog(first);
        assertThat(log.lines()
                        .filter(line -> line.matches("\\+ c(make|test) .*"))
                        .map(line -> line.replaceFirst("=/.+/build/", "=build/")))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(PROJECT.resolve("commands.txt")));
        assertThat(log).contains("{ (cuda-12.1)", "{ (cuda-13)", "{ (rocm-6.0.2)", "built all for 90 holding ''");
        assertThat(ProjectJobs.tests(first))
                .containsExactlyInAnyOrder(
                        "cuda-12_1 / leased: PASSED", "cuda-13 / leased: PASSED", "rocm-6_0_2 / leased: PASSED");

        assertThat(job.getProperty(ParametersDefinitionProperty.class).getParameterDefinitionNames())
                .hasSize(9)
                .contains("CUDA_VERSIONS", "ROCM_AGENT", "RUN_TESTS");
        var chosen = new ParametersAction(
                new StringParameterValue("CUDA_VERSIONS", " v13\r\n"), new StringParameterValue("ROCM_VERSIONS", ""));
        assertThat(ProjectJobs.tests(j.assertBuildStatusSuccess(job.scheduleBuild2(0, chosen))))
                .containsExactly("cuda-13 / leased: PASSED");
    }

    @Test
    void aFailingTestIsNotRetriedAndSparesTheOtherCells() throws Exception {
        var run = j.buildAndAssertStatus(
                Result.FAILURE,
                job(
                        """
                gpuPipeline(cuda: '12.1, 13', definitions: [FAIL_ON: 'v12.1.1'], maxParallel: 1, architectures: [cuda: 90],
                    components: 'cublas', properties: [buildDiscarder(logRotator(numToKeepStr: '20'))])"""));
        assertThat(ProjectJobs.tests(run))
                .containsExactlyInAnyOrder("cuda-12_1 / leased: FAILED", "cuda-13 / leased: PASSED");
        assertThat(JenkinsRule.getLog(run)).containsOnlyOnce("--output-junit ctest-cuda-12_1.xml");
        assertThat(run.getParent().getBuildDiscarder()).isNotNull();
    }

    @Test
    void withTestsOffItNeedsNoCardAndSurvivesTheLossOfItsAgent() throws Exception {
        Map<String, String> hanging = new HashMap<>(controller.newMachine().environment());
        hanging.put("HANG", "1");
        var doomed = controller.agent("doomed", hanging, 1);
        var run = job("gpuPipeline(cuda: 13, test: false, label: 'doomed || spare')")
                .scheduleBuild2(0)
                .waitForStart();
        j.waitForMessage("-- hanging", run);
        controller.jenkins().removeNode(doomed);
        controller.agent("spare", controller.newMachine(), 1);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
        assertThat(JenkinsRule.getLog(run))
                .containsSubsequence("Running on doomed", "Retrying", "Running on spare")
                .doesNotContain("ctest");
    }

    /** So an operation finds itself when it resumes after a crash, before its agent is back. */
    @Test
    void anOperationWithNoWorkspaceHasLostItsAgent() throws Exception {
        var job = controller.pipeline(
                "int tries = 0; retry(count: 2, conditions: [agent()]) { tries++ ? echo('again') : gpuCi(order: [operation: 'Unpack']) }");
        assertThat(JenkinsRule.getLog(controller.rule().buildAndAssertSuccess(job)))
                .contains("again")
                .doesNotContain("NullPointerException");
    }

    @Test
    void anAgentThatGoesAwayInTheMidstOfACallIsALostAgentToo() throws Exception {
        var doomed = controller.agent("doomed", controller.newMachine(), 1);
        // Writing to a pipe holds the call.
        var run =
                job("""
                gpuPipeline(cells: [[name: 'a', test: false, label: 'doomed || spare']], beforeBuild: {
                    sh 'test $NODE_NAME = spare || { mkdir -p build/gpu-ci; mkfifo build/gpu-ci/defaults.cmake; }'
                })""")
                        .scheduleBuild2(0)
                        .waitForStart();
        Controller.await("the call is under way", () -> RemotingDiagnostics.getThreadDump(doomed.getChannel())
                .toString()
                .contains("Configure.perform"));
        doomed.toComputer().disconnect(null).get();
        controller.agent("spare", controller.newMachine(), 1);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
        assertThat(JenkinsRule.getLog(run)).containsSubsequence("Running on doomed", "Retrying", "Running on spare");
    }

    @Test
    void withAnImageItBuildsAndTestsInContainersAndOnlyTheSecondHasTheCard() throws Exception {
        var machine = controller.newMachine().nvidia(FakeGpuMachine.T4, 1).program("docker", FakeDocker.SCRIPT);
        var agent = controller.agent("containers", machine, 1);
        var run = j.buildAndAssertSuccess(job("gpuPipeline(cuda: 13, label: 'sm_75', image: [cuda: 'debian:12'])"));
        controller.jenkins().removeNode(agent);
        assertThat(JenkinsRule.getLog(run)
                        .lines()
                        .filter(line -> line.startsWith("$ docker run"))
                        .map(line -> line.contains("--gpus")))
                .containsExactly(false, true);
        assertThat(Files.readAllLines(machine.bin().resolve("calls.run"))).contains("debian:12");
    }

    @Test
    void aNewBuildOfAPullRequestCancelsTheOlder() throws Exception {
        WorkflowJob job =
                job("withEnv(['CHANGE_ID=7', 'BRANCH_NAME=PR-7']) { gpuPipeline(cuda: 13, label: 'nowhere') }");
        var older = job.scheduleBuild2(0).waitForStart();
        j.waitForMessage("[Pipeline] gpuCiAgent", older);
        job.scheduleBuild2(0).waitForStart();
        j.assertBuildStatus(Result.NOT_BUILT, j.waitForCompletion(older));
    }
}
