package io.jenkins.plugins.gpuci.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.plugin.support.JenkinsProcess;
import io.jenkins.plugins.gpuci.plugin.support.SaxpyExample;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code .hpi} in a Jenkins of its own, set up by the example configuration-as-code file. */
class PackagedPluginIT {
    @Test
    void buildsTheExampleWithARealCompiler(@TempDir Path folder) throws Exception {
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
            String job = jenkins.groovy(
                    """
                    import hudson.plugins.git.*
                    def job = Jenkins.get().createProject(org.jenkinsci.plugins.workflow.job.WorkflowJob, 'saxpy')
                    def scm = new GitSCM(GitSCM.createRepoList('%s', null), [new BranchSpec('*/main')], null, null, [])
                    job.definition = new org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition(scm, 'Jenkinsfile')
                    job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition('CUDA_VERSION', '13')))
                    print job.url
                    """
                            .formatted(example.repositoryUrl()));
            assertThat(job).isEqualTo("job/saxpy/");

            assertThat(build(jenkins, 1, example))
                    .contains("Running on gpu-1", "Installing CUDA " + example.release() + " from vendor");
            int requests = example.requestCount();
            build(jenkins, 2, example);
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

    private static String build(JenkinsProcess jenkins, int number, SaxpyExample example) throws Exception {
        String build = "job/saxpy/" + number + "/";
        jenkins.post("job/saxpy/buildWithParameters?delay=0", "CUDA_VERSION=" + example.release());
        String log = jenkins.awaitLog(build, "Finished: UNSTABLE");
        // The card is a stand-in, so the kernels find no driver.
        assertThat(jenkins.json(build + "testReport/").findValuesAsText("status"))
                .containsExactlyInAnyOrder("PASSED", "PASSED", "SKIPPED", "SKIPPED", "SKIPPED");
        assertThat(jenkins.json(build + "gpus/").at("/cards/0/arch").asText()).isEqualTo("sm_80");
        return log;
    }
}
