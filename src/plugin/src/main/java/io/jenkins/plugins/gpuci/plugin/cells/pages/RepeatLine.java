package io.jenkins.plugins.gpuci.plugin.cells.pages;

import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.plugin.cells.ChangedParameters;
import java.util.ArrayList;
import java.util.List;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowBranchProjectFactory;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;

/** The command that runs one cell of a build on one's own machine. */
final class RepeatLine {
    private static final String JENKINSFILE = "Jenkinsfile";

    private RepeatLine() {}

    static String of(Run<?, ?> run, String cell) {
        List<String> words = new ArrayList<>(List.of("gpu-ci", "run"));
        String script = scriptOf(run.getParent());
        if (!script.equals(JENKINSFILE)) {
            words.addAll(List.of("-f", script));
        }
        words.addAll(List.of("--cell", cell));
        ChangedParameters.of(run)
                .forEach(value -> words.addAll(List.of("-p", value.getName() + "=" + value.getValue())));
        return Shell.SH.command(words);
    }

    private static String scriptOf(Job<?, ?> job) {
        if (job.getParent() instanceof WorkflowMultiBranchProject project
                && project.getProjectFactory() instanceof WorkflowBranchProjectFactory branches) {
            return branches.getScriptPath();
        }
        return job instanceof WorkflowJob pipeline && pipeline.getDefinition() instanceof CpsScmFlowDefinition fromGit
                ? fromGit.getScriptPath()
                : JENKINSFILE;
    }
}
