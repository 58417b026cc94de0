package io.jenkins.plugins.gpuci.plugin.cells.pages;

import hudson.model.BooleanParameterValue;
import hudson.model.Job;
import hudson.model.ParameterDefinition;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Run;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
        ParametersAction given = run.getAction(ParametersAction.class);
        for (ParameterValue value : given == null ? List.<ParameterValue>of() : given.getParameters()) {
            boolean plain = value instanceof StringParameterValue || value instanceof BooleanParameterValue;
            if (plain && !value.isSensitive() && !isDefault(value, run.getParent())) {
                words.addAll(List.of("-p", value.getName() + "=" + value.getValue()));
            }
        }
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

    private static boolean isDefault(ParameterValue value, Job<?, ?> job) {
        return Optional.ofNullable(job.getProperty(ParametersDefinitionProperty.class))
                .map(declared -> declared.getParameterDefinition(value.getName()))
                .map(ParameterDefinition::getDefaultParameterValue)
                .filter(preset ->
                        Objects.toString(preset.getValue(), "").equals(Objects.toString(value.getValue(), "")))
                .isPresent();
    }
}
