package io.jenkins.plugins.gpuci.plugin.parameters;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParameterDefinition;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Result;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import hudson.tasks.LogRotator;
import hudson.triggers.SCMTrigger;
import hudson.triggers.Trigger;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.GpuCiLibrary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import jenkins.branch.BranchSource;
import jenkins.plugins.git.GitSCMSource;
import jenkins.plugins.git.traits.BranchDiscoveryTrait;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.multibranch.BranchJobProperty;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvnet.hudson.test.JenkinsRule;

class OfferParametersTest {
    private static final String NIGHTLY = "pipelineTriggers([cron('0 0 29 2 *')])";
    private static final String DISCARDER = "buildDiscarder(logRotator(numToKeepStr: '20'))";

    @RegisterExtension
    static final Controller controller = new Controller();

    private static String offer(String version, String properties) {
        return """
                echo 'got ' + gpuCiParameters(call: 1, properties: [%s], parameters: [
                    [name: 'CUDA_VERSIONS', defaultValue: '%s', description: 'One cell for each'],
                    [name: 'RUN_TESTS', defaultValue: true, description: 'Run the tests']])
                """
                .formatted(properties, version);
    }

    private static String build(WorkflowJob job, String script) throws Exception {
        job.setDefinition(new CpsFlowDefinition(script, true));
        return JenkinsRule.getLog(controller.rule().buildAndAssertSuccess(job));
    }

    private static List<String> parameters(WorkflowJob job) {
        return job.getProperty(ParametersDefinitionProperty.class).getParameterDefinitionNames();
    }

    private static List<String> triggers(WorkflowJob job) {
        return job.getTriggers().values().stream().map(Trigger::getSpec).toList();
    }

    private static void addInTheForm(WorkflowJob job, ParameterDefinition parameter) throws Exception {
        var all = new ArrayList<>(
                job.removeProperty(ParametersDefinitionProperty.class).getParameterDefinitions());
        all.removeIf(each -> each.getName().equals(parameter.getName()));
        all.add(parameter);
        job.addProperty(new ParametersDefinitionProperty(all));
    }

    @Test
    void itRemovesWhatItAddedAndLeavesWhatTheFormDid() throws Exception {
        WorkflowJob job = controller.pipeline("");
        build(job, offer("", NIGHTLY + ", " + DISCARDER + ", parameters([string(name: 'EXTRA')])"));
        addInTheForm(job, new StringParameterDefinition("MINE"));
        job.addTrigger(new SCMTrigger("0 0 1 1 *"));
        job.setConcurrentBuild(false);
        controller.rule().configRoundtrip(job);
        job.doReload();
        assertThat(triggers(job)).containsExactlyInAnyOrder("0 0 29 2 *", "0 0 1 1 *");
        assertThat(job.getBuildDiscarder()).isNotNull();

        assertThat(build(job, offer("12.4", ""))).contains("got [CUDA_VERSIONS:12.4, RUN_TESTS:true]");
        assertThat(parameters(job)).containsExactly("CUDA_VERSIONS", "RUN_TESTS", "MINE");
        assertThat(triggers(job)).containsExactly("0 0 1 1 *");
        assertThat(job.getBuildDiscarder()).isNull();
        assertThat(job.isConcurrentBuild()).isFalse();
    }

    @Test
    void whatTheJenkinsfilesOwnStepSetStays() throws Exception {
        WorkflowJob job = controller.pipeline("");
        String own = "properties([%s, %s, parameters([string(name: 'MINE')])])\n".formatted(NIGHTLY, DISCARDER);
        for (String version : List.of("12.1", "12.4", "12.6")) {
            assertThat(build(job, own + offer(version, "buildDiscarder(logRotator(numToKeepStr: '5'))")))
                    .contains("got [CUDA_VERSIONS:" + version, "The job has its own setting 'Discard old builds'");
            assertThat(parameters(job)).containsExactly("MINE", "CUDA_VERSIONS", "RUN_TESTS");
            assertThat(triggers(job)).containsExactly("0 0 29 2 *");
            assertThat(((LogRotator) job.getBuildDiscarder()).getNumToKeep()).isEqualTo(20);
        }
    }

    @Test
    void theUsersParameterOfTheSameNameSuppliesTheValue() throws Exception {
        String own = "parameters([choice(name: 'CUDA_VERSIONS', choices: ['11.8', '13'])])";
        WorkflowJob job = controller.pipeline("");
        for (String script : List.of(offer("12.4", own), "properties([" + own + "])\n" + offer("12.4", ""))) {
            build(job, offer("12.1", ""));
            assertThat(build(job, script)).contains("got [CUDA_VERSIONS:11.8");
            assertThat(parameters(job)).containsExactlyInAnyOrder("CUDA_VERSIONS", "RUN_TESTS");
        }
        addInTheForm(job, new StringParameterDefinition("CUDA_VERSIONS", "12.6"));
        assertThat(build(job, offer("12.4", "")))
                .contains("got [CUDA_VERSIONS:12.6", "The job has its own parameter CUDA_VERSIONS");
    }

    @Test
    void anUnchangedJobIsNotSaved() throws Exception {
        WorkflowJob job = controller.pipeline(offer("12.1", NIGHTLY + ", " + DISCARDER));
        controller.rule().buildAndAssertSuccess(job);
        job.doReload();
        Path config = job.getConfigFile().getFile().toPath();
        Files.setLastModifiedTime(config, FileTime.fromMillis(0));
        controller.rule().buildAndAssertSuccess(job);
        assertThat(Files.getLastModifiedTime(config).toMillis()).isZero();
    }

    @Test
    void itTakesOverWhatAnEarlierReleaseSetWithTheStep() throws Exception {
        WorkflowJob job = controller.pipeline("");
        build(
                job,
                """
                properties([%s, parameters([string(name: 'CUDA_VERSIONS', defaultValue: '12.1'), string(name: 'ROCM_AGENT'),
                    booleanParam(name: 'RUN_TESTS', description: 'Run the tests on a leased card. Without them, ...')])])"""
                        .formatted(NIGHTLY));
        addInTheForm(job, new StringParameterDefinition("MINE"));

        assertThat(build(job, offer("12.4", "pipelineTriggers([cron('0 1 29 2 *')])")))
                .contains("got [CUDA_VERSIONS:12.4");
        assertThat(triggers(job)).containsExactly("0 1 29 2 *");
        build(job, "properties([" + DISCARDER + "])\n" + offer("12.4", ""));
        assertThat(parameters(job)).containsExactly("CUDA_VERSIONS", "RUN_TESTS", "MINE");
    }

    @Test
    void aBranchsJobKeepsItsBranchAndItsRecordThroughAScan() throws Exception {
        Path files = controller.newFolder();
        Files.writeString(
                files.resolve("Jenkinsfile"),
                offer("12.${BUILD_NUMBER}", DISCARDER).replace('\'', '"'));
        var source = new GitSCMSource(GpuCiLibrary.commit(files, controller.newFolder()));
        source.setTraits(List.of(new BranchDiscoveryTrait()));
        var project = controller.jenkins().createProject(WorkflowMultiBranchProject.class, "branches");
        project.getSourcesList().add(new BranchSource(source));
        project.scheduleBuild2(0).getFuture().get();
        controller.rule().waitUntilNoActivity();
        project.scheduleBuild2(0).getFuture().get();

        WorkflowJob job = project.getItem("main");
        controller
                .rule()
                .assertLogContains("got [CUDA_VERSIONS:12.2", controller.rule().buildAndAssertSuccess(job));
        var typed = job.scheduleBuild2(0, new ParametersAction(new StringParameterValue("CUDA_VERSIONS", "13")));
        controller.rule().assertLogContains("got [CUDA_VERSIONS:13", typed.get());
        assertThat(job.getProperty(BranchJobProperty.class)).isNotNull();
        assertThat(job.getBuildDiscarder()).isNotNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"'x'", "null", "cron('@daily')", "[a: 1]"})
    void whatIsNoPropertyIsRefusedByName(String given) throws Exception {
        var run = controller.build(
                Result.FAILURE, "@Library('gpu-ci') _\ngpuPipeline(cuda: 13, properties: [" + given + "])");
        assertThat(JenkinsRule.getLog(run))
                .containsPattern("ERROR: gpuPipeline.*properties")
                .doesNotContain("Exception");
        assertThat(run.getParent().getAllProperties()).isEmpty();
    }
}
