package io.jenkins.plugins.gpuci.plugin.caches;

import com.cloudbees.groovy.cps.Outcome;
import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.EnvVars;
import hudson.FilePath;
import hudson.Launcher;
import hudson.LauncherDecorator;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.cell.cache.OpenCaches;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.plugin.door.AgentWork;
import io.jenkins.plugins.gpuci.plugin.fleet.RepeatableExecution;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.FilePathUtils;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.BodyInvoker;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.MissingContextVariableException;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** Opens the caches in the background, runs the block, and closes them. What a restart cut short is done again. */
final class CachesExecution extends RepeatableExecution {
    private static final long serialVersionUID = 1L;

    private final boolean compilers;
    private final String cell;
    private final String builtIn;
    private volatile String node;
    private volatile String block;
    private volatile LentWorkspace workspace;
    private volatile boolean blockStarted;
    private volatile Outcome outcome;

    CachesExecution(StepContext context, boolean compilers, @CheckForNull String cell, @CheckForNull String builtIn) {
        super(context);
        this.compilers = compilers;
        this.cell = cell;
        this.builtIn = builtIn;
    }

    @Override
    public boolean start() {
        attempt(this::begin);
        return false;
    }

    @Override
    public void onResume() {
        if (outcome != null) {
            end(outcome);
        } else if (!blockStarted) {
            attempt(this::begin);
        }
    }

    private void begin() throws Exception {
        Jenkins jenkins = Jenkins.get();
        try {
            open().withCallback(new Closing()).start();
        } catch (IOException | InterruptedException | MissingContextVariableException e) {
            // A build that is going to resume keeps what it has opened.
            if (!jenkins.isTerminating()) {
                close();
            }
            throw e;
        }
    }

    private BodyInvoker open() throws IOException, InterruptedException, MissingContextVariableException {
        StepContext context = getContext();
        FilePath directory = context.get(FilePath.class);
        node = FilePathUtils.getNodeName(directory);
        String enclosing = context.get(EnvVars.class).get(OpenCaches.BLOCK);
        if (cell == null && enclosing != null && directory.child(enclosing).isDirectory()) {
            return context.newBodyInvoker();
        }
        BuildCaches caches = new BuildCaches(context);
        OpenCaches order = caches.order(compilers, cell != null);
        Map<String, String> variables = new TreeMap<>();
        List<Object> contexts = new ArrayList<>();
        // Windows has no compiler cache, and no room for longer paths.
        if (cell != null && workspace == null && context.get(Launcher.class).isUnix()) {
            workspace = LentWorkspace.take(context, cell, builtIn).orElse(null);
        }
        if (workspace != null) {
            directory = workspace.enter(context, variables, contexts);
        }
        OpenCaches.Opened opened =
                Json.MAPPER.convertValue(AgentWork.perform(context, directory, order), OpenCaches.Opened.class);
        block = opened.block();
        caches.sayOnce(opened.lack());
        variables.putAll(opened.variables());
        contexts.add(EnvironmentExpander.merge(
                context.get(EnvironmentExpander.class), EnvironmentExpander.constant(variables)));
        if (!opened.kernelVariables().isEmpty()) {
            contexts.add(BodyInvoker.mergeLauncherDecorators(
                    context.get(LauncherDecorator.class), new AgentOnlyVariables(node, opened.kernelVariables())));
        }
        return context.newBodyInvoker().withContexts(contexts.toArray());
    }

    /** Off the Pipeline's thread, since an agent may be slow to answer. */
    private void end(Outcome ofBlock) {
        outcome = ofBlock;
        run(() -> {
            close();
            if (ofBlock.isSuccess()) {
                getContext().onSuccess(ofBlock.getNormal());
            } else {
                getContext().onFailure(ofBlock.getAbnormal());
            }
        });
    }

    private void close() throws IOException, InterruptedException {
        if (node != null) {
            PrintStream log = getContext().get(TaskListener.class).getLogger();
            Closings.close(node, block, workspace).forEach(line -> log.println("[gpu-ci] " + line));
        }
    }

    private final class Closing extends BodyExecutionCallback {
        private static final long serialVersionUID = 1L;

        /** Set here, on the Pipeline's thread, so that it is saved together with the block. */
        @Override
        public void onStart(StepContext context) {
            blockStarted = true;
        }

        @Override
        public void onSuccess(StepContext context, Object result) {
            end(new Outcome(result, null));
        }

        @Override
        public void onFailure(StepContext context, Throwable failure) {
            end(new Outcome(null, failure));
        }
    }
}
