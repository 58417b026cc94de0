package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.InvisibleAction;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.engine.lease.Request;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import jenkins.util.Timer;
import org.jenkinsci.plugins.workflow.actions.PersistentAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/**
 * A Pipeline block's request for cards, in the form that is saved. Steps inside the block find it in their context, and
 * the queue finds that of a {@code gpuNode} on its flow node. A class, because XStream cannot read records back.
 */
public final class Claim extends InvisibleAction implements PersistentAction, Serializable {
    private static final long serialVersionUID = 1L;

    private final String id;
    private final String owner;
    private final String label;
    private final int count;
    private final String description;
    private final long since = System.currentTimeMillis();
    private final long timeoutMillis;
    private final ArrayList<String> enclosing = new ArrayList<>();

    /** @param timeout zero for no limit */
    public Claim(StepContext context, String label, int count, Duration timeout)
            throws IOException, InterruptedException {
        Run<?, ?> run = context.get(Run.class);
        this.id = LeaseIds.of(run, context.get(FlowNode.class));
        this.owner = run.getExternalizableId();
        this.label = label;
        this.count = count;
        this.description = need().toString();
        this.timeoutMillis = timeout.toMillis();
        Claim outer = context.get(Claim.class);
        if (outer != null) {
            enclosing.addAll(outer.enclosing);
            enclosing.add(outer.id);
        }
    }

    public String id() {
        return id;
    }

    public String description() {
        return description;
    }

    public Need need() throws GpuCiException {
        return Need.of(label, count);
    }

    public Request request(Request.Placement placement) throws GpuCiException {
        return new Request(id, owner, need(), placement, since, enclosing);
    }

    public boolean isOverdue() {
        return timeoutMillis > 0 && millisLeft() <= 0;
    }

    /** Runs a task when the timeout is over, if there is one. */
    public Optional<Future<?>> whenOverdue(Runnable task) {
        // A little late, so that the task finds it overdue although the timer has a clock of its own.
        return timeoutMillis == 0
                ? Optional.empty()
                : Optional.of(Timer.get().schedule(task, millisLeft() + 50, TimeUnit.MILLISECONDS));
    }

    private long millisLeft() {
        return since + timeoutMillis - System.currentTimeMillis();
    }
}
