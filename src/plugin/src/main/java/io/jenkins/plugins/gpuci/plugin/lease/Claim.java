package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.InvisibleAction;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Enclosure;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import jenkins.util.Timer;
import org.jenkinsci.plugins.workflow.actions.PersistentAction;
import org.jenkinsci.plugins.workflow.actions.QueueItemAction;
import org.jenkinsci.plugins.workflow.actions.WorkspaceAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * A Pipeline block's request, in the form that is saved. Steps inside the block find it in their context. A
 * class, because XStream cannot read records back, and an action, because older builds have it on their flow nodes.
 */
@Restricted(NoExternalUse.class)
public final class Claim extends InvisibleAction implements PersistentAction, Serializable {
    private static final long serialVersionUID = 1L;

    /** The step that makes a cell's claim. */
    public static final String CELL_STEP = "gpuCiAgent";

    private final String id;
    private final String label;
    private final int count;
    private final boolean cell;
    private final boolean leasesLater;
    private final String description;
    private final long since = System.currentTimeMillis();
    private final long timeoutMillis;
    private final ArrayList<String> enclosing = new ArrayList<>();

    /** Read from older builds, since XStream reports a field that it cannot find. Never used: a job may move. */
    private transient String owner;

    /** @param timeout zero for no limit */
    public Claim(StepContext context, String label, int count, Duration timeout)
            throws IOException, InterruptedException {
        this(context, label, count, timeout, false, false);
    }

    /** That of a cell, for an executor on which it will ask for so many cards, or for none. */
    public static Claim ofCell(StepContext context, String label, int count) throws IOException, InterruptedException {
        return new Claim(context, label, count, Duration.ZERO, true, false);
    }

    /** That of a cell that waits in line for cards, and is then given only an executor beside them. */
    public static Claim leasingLater(StepContext context, String label, int count)
            throws IOException, InterruptedException {
        return new Claim(context, label, count, Duration.ZERO, false, true);
    }

    private Claim(StepContext context, String label, int count, Duration timeout, boolean cell, boolean leasesLater)
            throws IOException, InterruptedException {
        this.cell = cell;
        this.leasesLater = leasesLater;
        this.id = LeaseIds.of(context.get(FlowNode.class));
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
        return cell && count == 0 ? Need.NONE : Need.of(label, count);
    }

    /** Whether it waits for an executor alone. */
    boolean isCell() {
        return cell;
    }

    public boolean leasesNothing() {
        return cell || leasesLater;
    }

    boolean isForCards() {
        return count > 0;
    }

    public int count() {
        return count;
    }

    public LeaseRequest request(StepContext context, LeaseRequest.NodeFilter placement)
            throws IOException, InterruptedException {
        Enclosure enclosure = new Enclosure(enclosing, executorsAround(context.get(FlowNode.class)));
        return new LeaseRequest(
                id,
                context.get(Run.class).getExternalizableId(),
                need(),
                placement,
                since,
                enclosure,
                cell,
                leasesLater);
    }

    /** Runs a task when the timeout is over, if there is one. */
    public Optional<Future<?>> whenOverdue(Runnable task) {
        long left = since + timeoutMillis - System.currentTimeMillis();
        return timeoutMillis == 0
                ? Optional.empty()
                : Optional.of(Timer.get().schedule(task, left, TimeUnit.MILLISECONDS));
    }

    /** Whether a request comes from within the block of a cell of the same build. */
    static boolean isInside(LeaseRequest request, String cellId) {
        String block = "/" + LeaseIds.flowNodeOf(cellId).orElseThrow();
        return request.enclosure().executors().stream()
                .anyMatch(executor -> executor.holder().endsWith(block));
    }

    /** Only a {@code node} block has both been in the queue and got a workspace. */
    private static List<Enclosure.Executor> executorsAround(FlowNode block) {
        List<Enclosure.Executor> executors = new ArrayList<>();
        for (FlowNode outer : block.iterateEnclosingBlocks()) {
            WorkspaceAction workspace = outer.getPersistentAction(WorkspaceAction.class);
            if (workspace != null && outer.getPersistentAction(QueueItemAction.class) != null) {
                executors.add(new Enclosure.Executor(
                        workspace.getNode(),
                        block.getExecution().getOwner() + "/" + outer.getId(),
                        outer.getDisplayFunctionName().equals(CELL_STEP)));
            }
        }
        return executors;
    }
}
