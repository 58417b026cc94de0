package io.jenkins.plugins.gpuci.plugin.caches;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.Item;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.remoting.VirtualChannel;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.gpuci.engine.cell.cache.CellWorkspace;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import jenkins.agents.ControllerToAgentFileCallable;
import jenkins.scm.api.SCMSourceOwner;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.support.actions.WorkspaceActionImpl;
import org.jenkinsci.plugins.workflow.support.steps.FilePathDynamicContext;

/**
 * A {@link CellWorkspace} that one block has. Its owner is noted on the agent, since Jenkins forgets in a restart who
 * has which workspace.
 */
final class LentWorkspace implements Serializable {
    private static final long serialVersionUID = 1L;

    /** An agent is not trusted to give a free one in the end. */
    private static final int MOST_AT_ONCE = 100;

    private static final Duration POLL = Duration.ofSeconds(1);

    private final String home;
    private final String path;
    private final String owner;

    private LentWorkspace(CellWorkspace place, String owner) {
        this.home = place.home();
        this.path = place.path();
        this.owner = owner;
    }

    /**
     * Moves the current workspace. Empty if it must stay where it is, as a mount point must.
     *
     * @param builtIn a path to wait for, if it is one of the cell's here. Programs that were built in it may read from it.
     */
    static Optional<LentWorkspace> take(StepContext context, String cell, @CheckForNull String builtIn)
            throws IOException, InterruptedException {
        Run<?, ?> build = context.get(Run.class);
        Item project = build.getParent().getParent() instanceof SCMSourceOwner branches ? branches : build.getParent();
        String owner = context.get(FlowNode.class).getId() + " " + build.getExternalizableId();
        String home = context.get(FilePath.class).getRemote();
        List<CellWorkspace> places = IntStream.rangeClosed(1, MOST_AT_ONCE)
                .mapToObj(number -> CellWorkspace.of(home, project.getFullName(), cell, number))
                .toList();
        for (CellWorkspace place : places.stream()
                .filter(each -> each.path().equals(builtIn))
                .findFirst()
                .map(List::of)
                .orElse(places)) {
            String present = claim(context, place, owner);
            if (place.path().equals(builtIn)) {
                present = awaitTurn(context, place, owner, present);
            }
            if (!isAnother(present, owner)) {
                return Optional.ofNullable(present).map(taken -> new LentWorkspace(place, taken));
            }
        }
        return Optional.empty();
    }

    @CheckForNull
    private static String awaitTurn(StepContext context, CellWorkspace place, String owner, @CheckForNull String first)
            throws IOException, InterruptedException {
        String present = first;
        if (isAnother(present, owner)) {
            context.get(TaskListener.class)
                    .getLogger()
                    .println("[gpu-ci] Waiting for " + present.substring(present.indexOf(' ') + 1) + " to leave "
                            + place.path() + ", where this one was built.");
        }
        while (isAnother(present, owner)) {
            Thread.sleep(POLL.toMillis());
            present = claim(context, place, owner);
        }
        return present;
    }

    /** Returns who has the place now, or null if the workspace cannot be moved. */
    @CheckForNull
    private static String claim(StepContext context, CellWorkspace place, String owner)
            throws IOException, InterruptedException {
        FilePath home = context.get(FilePath.class);
        String present = take(context, home, new Take(place, owner, null));
        return isAnother(present, owner) && hasEnded(present)
                ? take(context, home, new Take(place, owner, present))
                : present;
    }

    @CheckForNull
    private static String take(StepContext context, FilePath home, Take take) throws IOException, InterruptedException {
        return Leases.view().allocationOn(context.get(Computer.class).getName()).isPresent()
                ? SharedPaths.actAlone(take.place().path(), home, take)
                : home.act(take);
    }

    private static boolean isAnother(@CheckForNull String present, String owner) {
        return present != null && !present.equals(owner);
    }

    /** A block can end before its build does, as when its agent is lost. */
    static boolean hasEnded(String owner) throws IOException {
        String[] blockAndBuild = owner.split(" ", 2);
        try (ACLContext system = ACL.as2(ACL.SYSTEM2)) {
            if (blockAndBuild.length == 2
                    && Run.fromExternalizableId(blockAndBuild[1]) instanceof WorkflowRun build
                    && build.isLogUpdated()) {
                FlowExecution execution = build.getExecution();
                FlowNode block = execution == null ? null : execution.getNode(blockAndBuild[0]);
                return block != null && !block.isActive();
            }
            return true;
        } catch (IllegalArgumentException cutShort) {
            return true;
        }
    }

    /** Adds what makes it a block's workspace, as the step {@code ws} does. */
    FilePath enter(StepContext context, Map<String, String> variables, List<Object> contexts)
            throws IOException, InterruptedException {
        FilePath directory = context.get(FilePath.class).child(path);
        FlowNode block = context.get(FlowNode.class);
        block.addOrReplaceAction(new WorkspaceActionImpl(directory, block));
        variables.put("WORKSPACE", path);
        variables.put("WORKSPACE_TMP", new CellWorkspace(home, path).temporary());
        contexts.add(FilePathDynamicContext.createContextualObject(directory, block));
        boolean isSecondChoice = path.matches(".*@\\d+");
        context.get(TaskListener.class)
                .getLogger()
                .println("[gpu-ci] Working in " + path
                        + (isSecondChoice
                                ? ", since another build had the cell's first path. What was cached there cannot be used here."
                                : ""));
        return directory;
    }

    /** On the agent. */
    void giveBack(boolean keep) throws IOException {
        new CellWorkspace(home, path).giveBack(owner, keep);
    }

    private record Take(CellWorkspace place, String owner, @CheckForNull String ended)
            implements ControllerToAgentFileCallable<String> {
        @Override
        public String invoke(File home, VirtualChannel channel) {
            try {
                return place.take(owner, ended);
            } catch (IOException immovable) {
                return null;
            }
        }
    }
}
