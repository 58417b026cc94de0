package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.Extension;
import hudson.model.Computer;
import hudson.model.Result;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.plugin.pipeline.LibraryStepDescriptor;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.util.Timer;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.BodyExecution;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.steps.TimeoutStepExecution.ExceededTimeout;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** A cell's {@code timeout} step, which goes by a {@link CellClock}. Pipeline's own cannot be made to wait. */
@Restricted(NoExternalUse.class)
public final class CellTimeoutStep extends Step {
    public final int minutes;

    @DataBoundConstructor
    public CellTimeoutStep(int minutes) {
        this.minutes = minutes;
    }

    @Override
    public StepExecution start(StepContext context) throws IOException, InterruptedException {
        return new Execution(
                context,
                new CellClock(Duration.ofMinutes(minutes)),
                context.get(FlowNode.class).getId());
    }

    private static final class Execution extends StepExecution {
        private static final long serialVersionUID = 1L;
        private static final Logger LOGGER = Logger.getLogger(CellTimeoutStep.class.getName());

        /** For the block's own cleaning up, as Pipeline's step allows. */
        private static final Duration GRACE = Duration.ofMinutes(1);

        /** For a wait that a crash has made the clock forget, and that begins again as the build resumes. */
        private static final Duration AFTER_A_RESTART = Duration.ofSeconds(30);

        private final CellClock clock;
        private final String block;
        private BodyExecution body;
        private boolean expired;
        private transient boolean over;
        private transient Future<?> alarm;

        Execution(StepContext context, CellClock clock, String block) {
            super(context);
            this.clock = clock;
            this.block = block;
        }

        @Override
        public synchronized boolean start() {
            body = getContext()
                    .newBodyInvoker()
                    .withContext(clock)
                    .withCallback(new Disarm())
                    .start();
            lookIn(clock.left());
            return false;
        }

        @Override
        public synchronized void onResume() {
            lookIn(AFTER_A_RESTART);
        }

        private void lookIn(Duration time) {
            alarm = Timer.get().schedule(this::look, time.toMillis(), TimeUnit.MILLISECONDS);
        }

        private synchronized void look() {
            Duration left = clock.left();
            if (over) {
                return;
            }
            if (!left.isNegative() && !expired) {
                lookIn(left.plusSeconds(1));
                return;
            }
            try {
                PrintStream log = getContext().get(TaskListener.class).getLogger();
                if (expired) {
                    log.println("The cell has not stopped, so its steps are being ended");
                    FlowExecution build = getContext().get(FlowExecution.class);
                    Computer.threadPoolForRemoting.execute(() -> endSteps(build));
                } else {
                    log.println("Cancelling nested steps due to timeout");
                    expired = true;
                    body.cancel(timedOut());
                    lookIn(GRACE);
                }
            } catch (IOException | InterruptedException buildIsGone) {
                LOGGER.log(Level.FINE, buildIsGone, () -> "Cannot stop " + getContext());
            }
        }

        private void endSteps(FlowExecution build) {
            try {
                for (StepExecution step : build.getCurrentExecutions(true).get()) {
                    if (step.getContext()
                            .get(FlowNode.class)
                            .getAllEnclosingIds()
                            .contains(block)) {
                        step.getContext().onFailure(timedOut());
                    }
                }
            } catch (IOException | InterruptedException | ExecutionException buildIsGone) {
                LOGGER.log(Level.FINE, buildIsGone, () -> "Cannot end the steps of " + getContext());
            }
        }

        private FlowInterruptedException timedOut() {
            return new FlowInterruptedException(Result.ABORTED, true, new ExceededTimeout(block));
        }

        private synchronized void disarm() {
            over = true;
            if (alarm != null) {
                alarm.cancel(false);
            }
        }

        private final class Disarm extends BodyExecutionCallback {
            private static final long serialVersionUID = 1L;

            @Override
            public void onSuccess(StepContext context, Object result) {
                disarm();
                context.onSuccess(result);
            }

            /** Outside the block, its own time limit is a failure like any other. */
            @Override
            public void onFailure(StepContext context, Throwable failure) {
                disarm();
                if (failure instanceof FlowInterruptedException stop
                        && stop.getCauses().stream()
                                .anyMatch(cause ->
                                        cause instanceof ExceededTimeout ours && block.equals(ours.getNodeId()))) {
                    stop.setActualInterruption(false);
                }
                context.onFailure(failure);
            }
        }
    }

    @Extension
    public static final class DescriptorImpl extends LibraryStepDescriptor {
        public DescriptorImpl() {
            super("gpuCiTimeout", "Limit a cell's time", FlowNode.class, FlowExecution.class, TaskListener.class);
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }
    }
}
