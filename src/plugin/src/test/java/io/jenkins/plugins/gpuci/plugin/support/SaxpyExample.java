package io.jenkins.plugins.gpuci.plugin.support;

import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Result;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import hudson.plugins.git.BranchSpec;
import hudson.plugins.git.GitSCM;
import hudson.tasks.junit.TestResultAction;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jvnet.hudson.test.JenkinsRule;

/**
 * What a Jenkins needs to build {@code examples/saxpy} with a real nvcc from a loopback mirror in NVIDIA's layout. The
 * static methods use only the Jenkins that they are given, so they also serve in a controller's own process.
 */
public final class SaxpyExample implements AutoCloseable {
    private final LoopbackMirror server = new LoopbackMirror();
    private final NvidiaLayout nvidia = new NvidiaLayout(server);
    private final String release;
    private final String repository;
    private final FakeGpuMachine machine;

    public SaxpyExample(Path folder) throws Exception {
        Toolchain cuda = realCuda();
        release = Version.parse(cuda.version()).padded().toString();
        nvidia.realCompiler(release, Path.of(cuda.home()));
        repository = GpuCiLibrary.commit(
                Checkout.root().resolve("examples/saxpy"), Files.createDirectories(folder.resolve("project")));
        machine = new FakeGpuMachine(Files.createDirectories(folder.resolve("machine"))).nvidia(FakeGpuMachine.A100, 1);
    }

    /** This machine's CUDA 13, which the example asks for, or else conda-forge's, which is kept for the next run. */
    private static Toolchain realCuda() throws IOException, InterruptedException {
        Path cache = Path.of(System.getProperty("user.home"), ".cache", "gpu-ci-tests", "store");
        var settings = ToolchainSettings.defaults().withSources(List.of(Source.SYSTEM, Source.CONDA_FORGE));
        return new Toolchains(Host.current(), cache, settings, System.err::println)
                .install(ToolchainRequest.of(Kind.CUDA, "13"), Hold.NONE);
    }

    /** The one release on the mirror. */
    public String release() {
        return release;
    }

    public String mirrorUrl() {
        return nvidia.url();
    }

    public int requestCount() {
        return server.requests().size();
    }

    public String repositoryUrl() {
        return repository;
    }

    /** For an agent with a recorded A100 and no toolkit of its own. */
    public Map<String, String> agentEnvironment() {
        return machine.environment();
    }

    /** Sets the mirror, and builds the example's own Jenkinsfile with the release as its parameter. */
    public static WorkflowRun build(JenkinsRule j, String repositoryUrl, String mirrorUrl, String release)
            throws Exception {
        ToolchainConfiguration.get().setMirrors(List.of(new ToolchainMirror("cuda", mirrorUrl)));
        var scm = new GitSCM(
                GitSCM.createRepoList(repositoryUrl, null), List.of(new BranchSpec("*/main")), null, null, List.of());
        WorkflowJob job = j.createProject(WorkflowJob.class, "saxpy");
        job.setDefinition(new CpsScmFlowDefinition(scm, "Jenkinsfile"));
        // As after a first build; Jenkins drops a parameter that the job does not define.
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("CUDA_VERSION", "13")));
        // The card is a recording, so every test in its lease skips itself.
        return j.assertBuildStatus(
                Result.UNSTABLE,
                job.scheduleBuild2(0, new ParametersAction(new StringParameterValue("CUDA_VERSION", release))));
    }

    /** Such as {@code host.blocks: PASSED}. */
    public static List<String> tests(WorkflowRun run) {
        return run.getAction(TestResultAction.class).getResult().getSuites().stream()
                .flatMap(suite -> suite.getCases().stream())
                .map(test -> test.getName() + ": " + test.getStatus())
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
