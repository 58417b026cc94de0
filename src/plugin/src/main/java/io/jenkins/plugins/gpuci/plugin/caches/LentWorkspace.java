package io.jenkins.plugins.gpuci.plugin.caches;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.FilePath;
import hudson.model.Item;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.remoting.VirtualChannel;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.gpuci.engine.cell.cache.CellWorkspace;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jenkins.agents.ControllerToAgentFileCallable;
import jenkins.scm.api.SCMSourceOwner;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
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

    private final String home;
    private final String path;
    private final String owner;

    private LentWorkspace(CellWorkspace place, String owner) {
        this.home = place.home();
        this.path = place.path();
        this.owner = owner;
    }

    /** Moves the current workspace. Empty if it must stay where it is, as a mount point must. */
    static Optional<LentWorkspace> take(StepContext context, String cell) throws IOException, InterruptedException {
        Run<?, ?> build = context.get(Run.class);
        Item project = build.getParent().getParent() instanceof SCMSourceOwner branches ? branches : build.getParent();
        String owner = context.get(FlowNode.class).getId() + " " + build.getExternalizableId();
        FilePath home = context.get(FilePath.class);
        for (int number = 1; number <= MOST_AT_ONCE; number++) {
            CellWorkspace place = CellWorkspace.of(home.getRemote(), project.getFullName(), cell, number);
            String present = home.act(new Take(place, owner, null));
            if (present != null && !present.equals(owner) && hasEnded(present)) {
                present = home.act(new Take(place, owner, present));
            }
            if (present == null || present.equals(owner)) {
                return Optional.ofNullable(present).map(taken -> new LentWorkspace(place, taken));
            }
        }
        return Optional.empty();
    }

    private static boolean hasEnded(String owner) {
        try (ACLContext system = ACL.as2(ACL.SYSTEM2)) {
            Run<?, ?> build = Run.fromExternalizableId(owner.substring(owner.indexOf(' ') + 1));
            return build == null || !build.isLogUpdated();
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
        context.get(TaskListener.class).getLogger().println("[gpu-ci] Building in " + path);
        return directory;
    }

    /** On the agent. */
    void giveBack() throws IOException {
        new CellWorkspace(home, path).giveBack(owner);
    }

    /** Answers with who has the place now, or null if the workspace cannot be moved. */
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
