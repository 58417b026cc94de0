package io.jenkins.plugins.gpuci.plugin.cmake;

import hudson.AbortException;
import hudson.EnvVars;
import hudson.FilePath;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cmake.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import jenkins.agents.ControllerToAgentFileCallable;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.steps.GeneralNonBlockingStepExecution;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** Asks the engine about a build's files, on their agent. Work that a restart cut short is simply done again. */
final class AgentWork extends GeneralNonBlockingStepExecution {
    private static final long serialVersionUID = 1L;

    /** Must be safe to repeat. It is sent to the agent, and saved with the Pipeline, which cannot save a private record. */
    interface Question extends Serializable {
        Map<String, Object> answer(BuildSite site) throws IOException;

        /** What to send, once the controller has added what it knows. */
        default Question prepare(StepContext context) throws IOException, InterruptedException {
            return this;
        }
    }

    private final Question question;

    AgentWork(StepContext context, Question question) {
        super(context);
        this.question = question;
    }

    @Override
    public boolean start() {
        run(this::ask);
        return false;
    }

    @Override
    public void onResume() {
        run(this::ask);
    }

    @Override
    public boolean blocksRestart() {
        return false;
    }

    private void ask() throws IOException, InterruptedException {
        Jenkins jenkins = Jenkins.get();
        StepContext context = getContext();
        try {
            var call = new OnAgent(question.prepare(context), new HashMap<>(context.get(EnvVars.class)));
            context.onSuccess(context.get(FilePath.class).act(call));
        } catch (IOException | InterruptedException e) {
            // Shutting down closes the agent's channel, which must not fail a build that is going to resume.
            if (!jenkins.isTerminating()) {
                throw e;
            }
        }
    }

    private record OnAgent(Question question, Map<String, String> variables)
            implements ControllerToAgentFileCallable<Map<String, Object>> {
        @Override
        public Map<String, Object> invoke(File directory, VirtualChannel channel) throws IOException {
            try {
                return question.answer(
                        new BuildSite(directory.toPath().toAbsolutePath().normalize(), Host.of(variables)));
            } catch (GpuCiException refusal) {
                throw new AbortException(refusal.getMessage());
            }
        }
    }
}
