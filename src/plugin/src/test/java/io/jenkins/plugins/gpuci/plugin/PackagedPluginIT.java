package io.jenkins.plugins.gpuci.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import io.jenkins.plugins.gpuci.plugin.support.JenkinsProcess;
import io.jenkins.plugins.gpuci.plugin.support.SaxpyExample;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code .hpi} in a Jenkins of its own, set up by the example configuration-as-code file. */
class PackagedPluginIT {
    @TempDir
    Path folder;

    @Test
    void buildsTheExampleWithAGlobalLibraryAndWithAFolderLibrary() throws Exception {
        String library = GpuCiLibrary.commit(Checkout.root(), Files.createDirectory(folder.resolve("library")));
        Path configuration = Files.writeString(
                folder.resolve("jenkins.yaml"),
                Files.readString(Checkout.root().resolve("jenkinsfiles/jenkins.yaml"))
                        .replace(
                                "/var/lib/jenkins-agent",
                                folder.resolve("agent root").toString()));
        try (var example = new SaxpyExample(folder);
                var jenkins = new JenkinsProcess(folder)) {
            jenkins.start(Map.of(
                    "CASC_JENKINS_CONFIG", configuration.toString(),
                    "GPU_CI_CUDA_MIRROR", example.mirrorUrl()));
            jenkins.connect("gpu-1", example.agentEnvironment());
            String createJob =
                    """
                    import hudson.plugins.git.*
                    import org.jenkinsci.plugins.workflow.libs.*
                    %s
                    def job = parent.createProject(org.jenkinsci.plugins.workflow.job.WorkflowJob, 'saxpy')
                    def scm = new GitSCM(GitSCM.createRepoList('%s', null), [new BranchSpec('*/main')], null, null, [])
                    job.definition = new org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition(scm, 'Jenkinsfile')
                    job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition('CUDA_VERSION', '13')))
                    print job.url
                    """;

            String first =
                    build(jenkins, createJob.formatted("def parent = Jenkins.get()", example.repositoryUrl()), example);
            assertThat(first).contains("Running on gpu-1", "Installing CUDA " + example.release() + " from vendor");

            int requests = example.requestCount();
            build(
                    jenkins,
                    createJob.formatted(
                            """
                    def parent = Jenkins.get().createProject(com.cloudbees.hudson.plugins.folder.Folder, 'team')
                    parent.addProperty(new FolderLibraries(GlobalUntrustedLibraries.get().libraries))
                    GlobalUntrustedLibraries.get().libraries = []""",
                            example.repositoryUrl()),
                    example);
            assertThat(example.requestCount()).isEqualTo(requests);
            assertThat(jenkins.json("computer/gpu-1/gpus/")
                            .at("/toolchains/0/version")
                            .asText())
                    .isEqualTo(example.release());
            assertThat(
                            jenkins.groovy(
                                    "print org.jenkinsci.plugins.scriptsecurity.scripts.ScriptApproval.get().pendingSignatures"))
                    .isEqualTo("[]");
        }
    }

    private static String build(JenkinsProcess jenkins, String createJob, SaxpyExample example) throws Exception {
        String job = jenkins.groovy(createJob);
        assertThat(job).endsWith("job/saxpy/");
        jenkins.post(job + "buildWithParameters?delay=0", "CUDA_VERSION=" + example.release());
        String log = jenkins.awaitLog(job + "1/", "Finished: UNSTABLE");
        // The card is a stand-in, so the kernels find no driver.
        assertThat(jenkins.json(job + "1/testReport/").findValuesAsText("status"))
                .containsExactlyInAnyOrder("PASSED", "PASSED", "SKIPPED", "SKIPPED", "SKIPPED");
        assertThat(jenkins.json(job + "1/gpus/").at("/cards/0/arch").asText()).isEqualTo("sm_80");
        return log;
    }
}
