package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.fixtures.mirror.RocmLayout;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The example Jenkinsfiles in the sandbox, with stand-ins for their projects, the cards and the compilers. */
class RealProjectJenkinsfilesTest {
    private static final String PROJECT = "cmake_minimum_required(VERSION 3.21)\nproject(p NONE)\n";

    @RegisterExtension
    static final Controller controller = new Controller();

    static LoopbackMirror mirror;
    static ProjectJobs jobs;

    @BeforeAll
    static void setUpAFleet() throws Exception {
        jobs = ProjectJobs.on(controller);
        mirror = new LoopbackMirror();
        ToolchainConfiguration.get()
                .setMirrors(List.of(
                        new ToolchainMirror(
                                "cuda",
                                new NvidiaLayout(mirror).standIn("12.9.1").url()),
                        new ToolchainMirror(
                                "rocm", new RocmLayout(mirror).standIn("6.2.4").url())));
        var volta = new FakeGpuMachine.NvidiaModel("Tesla V100-PCIE-32GB", "7.0", 32768);
        controller.agent("mixed", controller.newMachine().nvidia(volta, 1).amd(FakeGpuMachine.MI210, 1), 2);
    }

    @AfterAll
    static void stopTheMirror() {
        mirror.close();
    }

    private static String example(String name) throws Exception {
        return Files.readString(Checkout.root().resolve("examples/" + name + ".Jenkinsfile"));
    }

    private static Path project(Path folder, String commands) throws Exception {
        Files.writeString(Files.createDirectories(folder).resolve("CMakeLists.txt"), PROJECT + commands);
        return folder;
    }

    private static WorkflowRun build(Path project, String jenkinsfile, String cells) throws Exception {
        Files.writeString(project.resolve("Jenkinsfile"), jenkinsfile);
        WorkflowJob job = jobs.create(project, "Jenkinsfile");
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("CELLS", "")));
        var chosen = new ParametersAction(new StringParameterValue("CELLS", cells));
        return controller.rule().assertBuildStatusSuccess(job.scheduleBuild2(0, chosen));
    }

    @Test
    void arborxFindsTheDependencyThatItsHookInstalledAndTestsItsExamples() throws Exception {
        Path kokkos = project(controller.newFolder(), "install(FILES CMakeLists.txt DESTINATION . RENAME kokkos.txt)");
        String jenkinsfile = example("arborx")
                .replaceFirst("--branch .*/kokkos", GpuCiLibrary.commit(kokkos, controller.newFolder()) + " kokkos");
        assertThat(jenkinsfile).doesNotContain("github.com");
        String tests = "enable_testing()\nadd_test(found test -f \"${CMAKE_PREFIX_PATH}/kokkos.txt\")";
        Path arborx = project(controller.newFolder(), tests);
        project(arborx.resolve("examples"), tests);

        assertThat(ProjectJobs.tests(build(arborx, jenkinsfile, "cuda-12.9.1, gcc")))
                .containsExactlyInAnyOrder(
                        "cuda-12_9_1 / found: PASSED",
                        "cuda-12_9_1 installed / found: PASSED",
                        "gcc / found: PASSED",
                        "gcc installed / found: PASSED");
    }

    @Test
    void babelstreamRunsEachVariantsProgramAndKeepsItsOutput() throws Exception {
        Path babelstream = project(
                controller.newFolder(),
                """
                set(program "${CMAKE_BINARY_DIR}/${MODEL}-stream")
                file(WRITE "${program}" "#!/bin/sh\\nprintf ${MODEL}-${MEM}-$HSA_XNACK")
                file(CHMOD "${program}" PERMISSIONS OWNER_READ OWNER_EXECUTE)""");
        WorkflowRun run = build(babelstream, example("babelstream"), "hip-managed omp-gcc");

        var artifacts = run.getArtifactManager().root();
        assertThat(artifacts.child("hip-managed/bandwidth.csv").open()).hasContent("hip-MANAGED-1");
        assertThat(artifacts.child("omp-gcc/bandwidth.csv").open()).hasContent("omp--");
    }
}
