package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.FilePath;
import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.Node;
import hudson.model.Result;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.gpuci.fixtures.EarlierRelease;
import io.jenkins.plugins.gpuci.fixtures.FakeDocker;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.workflows.BuildTools;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import io.jenkins.plugins.gpuci.fixtures.workflows.Vendors;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.libs.GlobalUntrustedLibraries;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.jvnet.hudson.test.JenkinsRule;

/** A site that an earlier release's configuration as code set up, with that release's Jenkinsfiles unchanged. */
class EarlierJobsTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @AutoClose
    static final Vendors VENDORS = new Vendors();

    static ProjectJobs jobs;

    EarlierRelease release;
    BuildTools tools;
    Node agent;

    @BeforeAll
    static void createTheFolder() throws Exception {
        jobs = ProjectJobs.on(controller);
    }

    /** An earlier library goes on working only if it calls no hidden step. Those that do have {@code src/gpuci}. */
    @ParameterizedTest
    @MethodSource("io.jenkins.plugins.gpuci.fixtures.EarlierRelease#all")
    void itsOwnLibraryWorksOrIsRefusedAndItsJobsRunWithThePlugins(EarlierRelease earlier) throws Exception {
        release = earlier;
        Path library = release.unpack("library.tar.gz", controller.newFolder());
        configure(library);
        assertThat(build("tools")).contains("release 12.1.1");
        if (Files.exists(library.resolve("src/gpuci"))) {
            GlobalUntrustedLibraries.get().setLibraries(List.of(GpuCiLibrary.configuration(library, controller)));
            assertThat(JenkinsRule.getLog(controller.build(Result.FAILURE, release.jenkinsfile("matrix"))))
                    .containsOnlyOnce("does not match the gpu-ci plugin");
        } else {
            buildWithTheLibrary("gpu-ci@main");
        }

        GlobalUntrustedLibraries.get().setLibraries(List.of());
        buildWithTheLibrary("gpu-ci@" + System.getProperty("revision"));
        assertThat(tools.transcript()).containsExactlyElementsOf(Port.QUDA.transcript("linux"));
        controller.removeAgents();
    }

    private void configure(Path library) throws Exception {
        // Configuration as code reads system properties as it does variables.
        System.setProperty("GPU_CI_LIBRARY", GpuCiLibrary.commit(library, controller.newFolder()));
        try {
            ConfigurationAsCode.get()
                    .configure(release.folder().resolve("jenkins.yaml").toString());
        } finally {
            System.clearProperty("GPU_CI_LIBRARY");
        }
        ToolchainConfiguration.get()
                .setMirrors(VENDORS.mirrors().entrySet().stream()
                        .map(mirror -> new ToolchainMirror(mirror.getKey(), mirror.getValue()))
                        .toList());
        tools = new BuildTools(controller.newFolder());
        FakeGpuMachine machine = controller
                .newMachine()
                .nvidia(FakeGpuMachine.A100, 1)
                .amd(FakeGpuMachine.MI210, 1)
                .program("docker", FakeDocker.SCRIPT);
        agent = controller.agent("mixed", tools.installOn(machine), 3);
    }

    private void buildWithTheLibrary(String identifier) throws Exception {
        assertThat(build("saxpy")).contains("Loading library " + identifier, "-DSAXPY_BACKEND=CUDA", "[on a card]");
        assertThat(build("matrix")).contains("# CUDA 12.1.1", "# CUDA 13.0.2", "# ROCm 6.0.2", "[on a card]");
        assertThat(build("container")).contains("docker run", "--gpus", "tested with", "release 12.1.1");
        assertThat(build("quda")).contains("# ROCm 5.6.1", "# ROCm 6.0.2", "-DQUDA_GPU_ARCH=gfx90a", "[on a card]");
    }

    /** The log, and the calls of the build tools. */
    private String build(String name) throws Exception {
        tools.reset();
        WorkflowJob job =
                jobs.create(Map.of("Jenkinsfile", release.jenkinsfile(name), "CMakeLists.txt", "project(old NONE)\n"));
        // The container's Jenkinsfile runs one of these without a checkout.
        for (String program : List.of("run-tests", "tests")) {
            FilePath tests = agent.getWorkspaceFor(job).child(program);
            tests.write("#!/bin/sh\necho tested with; \"$CUDA_PATH/bin/nvcc\"\n", "UTF-8");
            tests.chmod(0755);
        }
        var run = job.scheduleBuild2(0, new CauseAction(new Cause.UserIdCause("maintainer")));
        return JenkinsRule.getLog(controller.rule().assertBuildStatusSuccess(run)) + tools.transcript();
    }
}
