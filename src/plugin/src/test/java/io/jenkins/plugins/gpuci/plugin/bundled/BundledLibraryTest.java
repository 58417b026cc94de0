package io.jenkins.plugins.gpuci.plugin.bundled;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.FilePath;
import hudson.model.Result;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.libs.FolderLibraries;
import org.jenkinsci.plugins.workflow.libs.GlobalLibraries;
import org.jenkinsci.plugins.workflow.libs.GlobalUntrustedLibraries;
import org.jenkinsci.plugins.workflow.libs.LibrariesAction;
import org.jenkinsci.plugins.workflow.libs.LibraryCachingConfiguration;
import org.jenkinsci.plugins.workflow.libs.LibraryConfiguration;
import org.jenkinsci.plugins.workflow.libs.LibraryRecord;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvnet.hudson.test.JenkinsRule;

class BundledLibraryTest {
    private static final String VERSION = System.getProperty("revision");
    private static final String USE = "assert splitList('a, b') == ['a', 'b']\n";

    @RegisterExtension
    static final Controller controller = new Controller();

    @AfterEach
    void configureNoLibrary() {
        GlobalLibraries.get().setLibraries(List.of());
        GlobalUntrustedLibraries.get().setLibraries(List.of());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@Library('gpu-ci') _",
                "library 'gpu-ci'",
                "@Library(value = 'gpu-ci@VERSION', changelog = true) _",
                "library 'gpu-ci@VERSION'"
            })
    void itLoadsInTheSandboxWithNothingConfigured(String loading) throws Exception {
        var run = controller.build(Result.SUCCESS, loading.replace("VERSION", VERSION) + "\n" + USE);

        assertThat(library(run).getVersion()).isEqualTo(VERSION);
        assertThat(library(run).isTrusted()).isFalse();
        assertThat(run.getChangeSets()).isEmpty();
        assertThat(run.getParent().getSCMs()).as("what the job polls").isEmpty();
        assertThat(LibraryCachingConfiguration.getGlobalLibrariesCacheDir().exists())
                .isFalse();
    }

    @Test
    void itIsTheCheckoutsLibraryAndNothingElse() throws Exception {
        var run = controller.build(Result.SUCCESS, "@Library('gpu-ci') _");

        Path unpacked = run.getRootDir().toPath().resolve("libs/" + library(run).getDirectoryName());
        assertThat(digests(unpacked, "**"))
                .containsKey("vars/gpuPipeline.txt")
                .isEqualTo(digests(Checkout.root(), "vars/**, resources/**, src/gpuci/**"));
    }

    @Test
    void aBuildThatDoesNotNameItGetsNoneOfIt() throws Exception {
        var run = controller.build(Result.FAILURE, USE);

        assertThat(JenkinsRule.getLog(run))
                .contains("No such DSL method 'splitList'")
                .doesNotContain("Loading library");
        assertThat(run.getRootDir().toPath().resolve("libs")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"@Library('gpu-ci@main') _", "library 'gpu-ci@main'"})
    void anotherVersionIsRefused(String loading) throws Exception {
        assertThat(JenkinsRule.getLog(controller.build(Result.FAILURE, loading)))
                .contains("ERROR: There is no gpu-ci@main: the plugin carries gpu-ci@" + VERSION)
                .contains("Leave the version out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"trusted", "untrusted", "folder"})
    void aConfiguredLibraryWins(String place) throws Exception {
        Path files = controller.newFolder();
        Files.writeString(
                Files.createDirectory(files.resolve("vars")).resolve("splitList.groovy"), "def call() { 'ours' }");
        Files.writeString(
                Files.createDirectories(files.resolve("src/gpuci")).resolve("Site.groovy"), "package gpuci\n");
        List<LibraryConfiguration> configured = List.of(GpuCiLibrary.configuration(files, controller));
        Folder folder = controller.jenkins().createProject(Folder.class, place);
        switch (place) {
            case "trusted" -> GlobalLibraries.get().setLibraries(configured);
            case "untrusted" -> GlobalUntrustedLibraries.get().setLibraries(configured);
            default -> folder.addProperty(new FolderLibraries(configured));
        }
        WorkflowJob job = folder.createProject(WorkflowJob.class, "job");

        for (String loading : List.of("@Library('gpu-ci') _", "@Library('gpu-ci@main') _", "library 'gpu-ci'")) {
            job.setDefinition(new CpsFlowDefinition(loading + "\nassert splitList() == 'ours'", true));
            var run = controller.rule().buildAndAssertSuccess(job);
            assertThat(library(run).getVersion()).isEqualTo("main");
            assertThat(library(run).isTrusted()).isEqualTo(place.equals("trusted"));
            assertThat(JenkinsRule.getLog(run)).doesNotContain("Only using first definition");
        }
    }

    @Test
    void theRepositoryStillServesAsAConfiguredLibrary() throws Exception {
        var configured = List.of(GpuCiLibrary.configuration(Checkout.root(), controller));
        for (var place : List.of(GlobalLibraries.get(), GlobalUntrustedLibraries.get())) {
            place.setLibraries(configured);
            var run = controller.build(Result.SUCCESS, "@Library('gpu-ci@main') _\n" + USE);
            assertThat(library(run).isTrusted()).isEqualTo(place instanceof GlobalLibraries);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"@Library('gpu-ci') _", "library 'gpu-ci'"})
    void aLibraryForOtherHiddenStepsIsRefusedOnce(String loading) throws Exception {
        Path files = controller.newFolder();
        new FilePath(Checkout.root().toFile())
                .copyRecursiveTo("vars/**, resources/**, src/gpuci/**", new FilePath(files.toFile()));
        Files.writeString(files.resolve("resources/io/jenkins/plugins/gpuci/interface.txt"), "1000\n");
        GlobalUntrustedLibraries.get().setLibraries(List.of(GpuCiLibrary.configuration(files, controller)));

        assertThat(JenkinsRule.getLog(controller.build(Result.FAILURE, loading + "\n" + USE)))
                .containsOnlyOnce("copy of the library gpu-ci@main does not match the gpu-ci plugin");
    }

    @Test
    void aBuildKeepsItAcrossARestart() throws Exception {
        String rest = "splitList('a')\nsemaphore 'restart'\n" + USE
                + "libraryResource('io/jenkins/plugins/gpuci/debug-over-ssh.sh')";
        var annotated = controller.start("@Library('gpu-ci') _\n" + rest);
        SemaphoreStep.waitForStart("restart/1", annotated);
        var stepped = controller.start("library 'gpu-ci'\n" + rest);
        SemaphoreStep.waitForStart("restart/2", stepped);

        controller.restart();
        SemaphoreStep.success("restart/1", null);
        SemaphoreStep.success("restart/2", null);

        for (WorkflowRun build : List.of(annotated, stepped)) {
            var run = controller.rule().waitForCompletion(Controller.reloaded(build));
            controller.rule().assertBuildStatusSuccess(run);
        }
    }

    private static LibraryRecord library(WorkflowRun run) {
        List<LibraryRecord> libraries = run.getAction(LibrariesAction.class).getLibraries();
        assertThat(libraries).hasSize(1);
        return libraries.get(0);
    }

    private static Map<String, String> digests(Path folder, String includes) throws Exception {
        Map<String, String> digests = new TreeMap<>();
        for (FilePath file : new FilePath(folder.toFile()).list(includes)) {
            digests.put(folder.relativize(Path.of(file.getRemote())).toString(), file.digest());
        }
        return digests;
    }
}
