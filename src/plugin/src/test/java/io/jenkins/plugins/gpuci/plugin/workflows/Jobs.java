package io.jenkins.plugins.gpuci.plugin.workflows;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.BooleanParameterValue;
import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.StringParameterValue;
import hudson.slaves.EnvironmentVariablesNodeProperty;
import hudson.triggers.SCMTrigger;
import io.jenkins.plugins.gpuci.fixtures.workflows.Event;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.List;
import java.util.Map;
import jenkins.branch.BranchSource;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;

/** The ports' jobs, in a folder of their own. */
final class Jobs {
    static final Cause PUSH = new SCMTrigger.SCMTriggerCause("");
    static final Cause PERSON = new Cause.UserIdCause("maintainer");

    private final Controller controller;
    private final Folder folder;

    Jobs(Controller controller) throws Exception {
        this.controller = controller;
        folder = controller.jenkins().createProject(Folder.class, "ports");
    }

    void allowReleasesOn(String agents) {
        var variable = new EnvironmentVariablesNodeProperty.Entry("GPU_CI_RELEASE_AGENTS", agents);
        controller.jenkins().getGlobalNodeProperties().add(new EnvironmentVariablesNodeProperty(variable));
    }

    GitRepository repository(Port port) throws Exception {
        return GitRepository.of(port, controller.newFolder().resolve(port.id()));
    }

    WorkflowJob plain(GitRepository repository, String specifier) throws Exception {
        WorkflowJob job = folder.createProject(WorkflowJob.class, nextName());
        job.setDefinition(new CpsScmFlowDefinition(Forge.git(repository.folder(), specifier), "Jenkinsfile"));
        return job;
    }

    WorkflowJob inline(String script) throws Exception {
        WorkflowJob job = folder.createProject(WorkflowJob.class, nextName());
        job.setDefinition(new CpsFlowDefinition("@Library('gpu-ci') _\n" + script, true));
        return job;
    }

    /** Scanned once, which starts a build of each head but a tag. */
    WorkflowMultiBranchProject multibranch(GitRepository repository, List<Event> events) throws Exception {
        var project = folder.createProject(WorkflowMultiBranchProject.class, nextName());
        project.getSourcesList().add(new BranchSource(new Forge(repository, events)));
        project.scheduleBuild2(0).getFuture().get();
        return project;
    }

    static WorkflowRun firstBuild(WorkflowMultiBranchProject project, Event event) throws Exception {
        WorkflowJob job = project.getItemByBranchName(event.variables().get("BRANCH_NAME"));
        if (event == Event.TAG) {
            return start(job, PUSH, Map.of());
        }
        Controller.await(job + " starts", () -> job.getFirstBuild() != null);
        return job.getFirstBuild();
    }

    static WorkflowRun start(WorkflowJob job, Cause cause, Map<String, ?> parameters) throws Exception {
        List<ParameterValue> values = parameters.entrySet().stream()
                .map(entry -> entry.getValue() instanceof Boolean on
                        ? new BooleanParameterValue(entry.getKey(), on)
                        : new StringParameterValue(
                                entry.getKey(), entry.getValue().toString()))
                .toList();
        return job.scheduleBuild2(0, new CauseAction(cause), new ParametersAction(values, parameters.keySet()))
                .waitForStart();
    }

    /** With a space, which reaches the workspace's path. */
    private String nextName() {
        return "job " + folder.getItems().size();
    }
}
