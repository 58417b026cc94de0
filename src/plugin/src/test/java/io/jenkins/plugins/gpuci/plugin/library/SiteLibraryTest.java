package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jenkins.plugins.git.GitSCMSource;
import jenkins.plugins.git.traits.BranchDiscoveryTrait;
import org.jenkinsci.plugins.workflow.libs.GlobalLibraries;
import org.jenkinsci.plugins.workflow.libs.LibraryConfiguration;
import org.jenkinsci.plugins.workflow.libs.SCMSourceRetriever;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

class SiteLibraryTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void aSitesGlobalsOfTheSameNamesAreItsOwnAndLeaveOursAlone() throws Exception {
        Path site = controller.newFolder();
        Path vars = Files.createDirectory(site.resolve("vars"));
        for (String file : Checkout.root().resolve("vars").toFile().list((folder, name) -> name.endsWith(".groovy"))) {
            if (!file.equals("gpuPipeline.groovy")) {
                Files.writeString(vars.resolve(file), "def call(Object... any) { echo 'the site has " + file + "' }");
            }
        }
        GitSCMSource source = new GitSCMSource(GpuCiLibrary.commit(site, controller.newFolder()));
        source.setTraits(List.of(new BranchDiscoveryTrait()));
        LibraryConfiguration library = new LibraryConfiguration("site", new SCMSourceRetriever(source));
        library.setDefaultVersion("main");
        library.setImplicit(true);
        GlobalLibraries.get().setLibraries(List.of(library));
        controller.agent("plain", controller.newMachine(), 1);

        var run = ProjectJobs.on(controller)
                .build(
                        Result.SUCCESS,
                        Map.of(
                                "CMakeLists.txt",
                                "cmake_minimum_required(VERSION 3.21)\nproject(p NONE)\nenable_testing()\nadd_test(one true)",
                                "Jenkinsfile",
                                "@Library('gpu-ci') _\ngpuPipeline(cells: [[name: 'host']], afterTests: { runCommand('x') })"));
        assertThat(ProjectJobs.tests(run)).containsExactly("host / one: PASSED");
        assertThat(JenkinsRule.getLog(run).lines().filter(line -> line.startsWith("the site has")))
                .containsExactly("the site has runCommand.groovy");
    }
}
