package io.jenkins.plugins.gpuci.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import io.jenkins.plugins.gpuci.fixtures.workflows.Vendors;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import io.jenkins.plugins.gpuci.plugin.support.JenkinsProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The README's steps, on a running Jenkins that has no plugin but those that the {@code .hpi} requires, which is what
 * an upload takes from the update site. The cards and the compilers are stand-ins.
 */
class FreshInstallIT {
    @TempDir
    Path folder;

    @Test
    void theUploadedPluginRunsTheReadmesFirstJenkinsfile() throws Exception {
        var machine = new FakeGpuMachine(folder.resolve("machine"))
                .nvidia(FakeGpuMachine.A100, 1)
                .amd(FakeGpuMachine.MI210, 1);
        try (var vendors = new Vendors();
                var jenkins = new JenkinsProcess(folder)) {
            Path plugins = jenkins.home().resolve("plugins");
            Path hpi = Files.move(plugins.resolve("gpu-ci.hpi"), folder.resolve("gpu-ci.hpi"));
            Set<String> required = new TreeSet<>();
            collectRequired(hpi, plugins, required);
            for (File plugin : plugins.toFile().listFiles()) {
                if (!required.contains(plugin.getName().replace(".hpi", ""))) {
                    Files.delete(plugin.toPath());
                }
            }
            jenkins.start(Map.of());
            assertThat(jenkins.groovy("print Jenkins.get().pluginManager.plugins*.shortName.sort()"))
                    .isEqualTo(required.toString())
                    .doesNotContain("docker-workflow", "configuration-as-code", "metrics");
            jenkins.groovy(
                    "Jenkins.get().addNode(new hudson.slaves.DumbSlave('agent', '%s', new hudson.slaves.JNLPLauncher()))"
                            .formatted(folder.resolve("agent")));
            jenkins.connect("agent", machine.environment());

            jenkins.upload(hpi);
            Controller.await(
                    "the agent's cards are known",
                    () -> jenkins.json("computer/agent/gpus/").path("cards").size() == 2);
            assertThat(jenkins.groovy(
                            """
                    import hudson.plugins.git.*
                    import io.jenkins.plugins.gpuci.plugin.tools.settings.*
                    ToolchainConfiguration.get().mirrors = [new ToolchainMirror('cuda', '%s'), new ToolchainMirror('rocm', '%s')]
                    def job = Jenkins.get().createProject(org.jenkinsci.plugins.workflow.job.WorkflowJob, 'first')
                    def scm = new GitSCM(GitSCM.createRepoList('%s', null), [new BranchSpec('*/main')], null, null, [])
                    job.definition = new org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition(scm, 'Jenkinsfile')
                    print job.url"""
                                    .formatted(
                                            vendors.mirrors().get("cuda"),
                                            vendors.mirrors().get("rocm"),
                                            project())))
                    .isEqualTo("job/first/");
            jenkins.post("job/first/build?delay=0", "");

            assertThat(jenkins.awaitLog("job/first/1/", "Finished: SUCCESS"))
                    .contains("Loading library gpu-ci@" + System.getProperty("revision"), "Installing CUDA");
            assertThat(jenkins.json("job/first/1/testReport/").findValuesAsText("status"))
                    .containsExactly("PASSED", "PASSED", "PASSED");
            assertThat(jenkins.get("job/first/1/gpus/")).contains("A100", "MI210");
            assertThat(jenkins.get("job/first/pipeline-syntax/globals")).contains("gpuPipeline");
            assertThat(
                            jenkins.groovy(
                                    "print org.jenkinsci.plugins.scriptsecurity.scripts.ScriptApproval.get().pendingSignatures"))
                    .isEqualTo("[]");
        }
    }

    /** Its one test passes only inside a lease. */
    private String project() throws Exception {
        Path project = Files.createDirectory(folder.resolve("project"));
        Files.copy(Checkout.root().resolve("test/cmake/cells/CMakeLists.txt"), project.resolve("CMakeLists.txt"));
        Files.writeString(
                project.resolve("Jenkinsfile"),
                Manual.examples("groovy").findFirst().orElseThrow());
        return GpuCiLibrary.commit(project, Files.createDirectory(folder.resolve("repository")));
    }

    private static void collectRequired(Path hpi, Path plugins, Set<String> required) throws IOException {
        String declared;
        try (var archive = new JarFile(hpi.toFile())) {
            declared = archive.getManifest().getMainAttributes().getValue("Plugin-Dependencies");
        }
        for (String dependency : Objects.toString(declared, "").split(",")) {
            String name = dependency.split(":")[0];
            if (!name.isEmpty() && !dependency.endsWith("resolution:=optional") && required.add(name)) {
                collectRequired(plugins.resolve(name + ".hpi"), plugins, required);
            }
        }
    }
}
