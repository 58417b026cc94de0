package io.jenkins.plugins.gpuci.plugin.cells;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.FilePath;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.cell.cache.OpenCaches;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.actions.WorkspaceAction;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.support.actions.WorkspaceActionImpl;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A cell's place in its build's flow graph. */
@Restricted(NoExternalUse.class)
public final class CellGraph {
    /** The block of its stage, that stage's step, and the parallel branch. */
    private static final int BLOCKS_AROUND = 3;

    /** Null if the graph has been lost, or is another build's. */
    private final FlowNode start;

    private final Map<String, FlowNode> known = new HashMap<>();

    private CellGraph(@CheckForNull FlowNode start) {
        this.start = start;
    }

    public static CellGraph of(Run<?, ?> run, CellSummary.Entry entry) throws IOException {
        FlowExecution execution = entry.ranIn == 0 && run instanceof WorkflowRun build ? build.getExecution() : null;
        return new CellGraph(execution == null ? null : execution.getNode(entry.id));
    }

    /** Null if it is not one of the cell's. */
    @CheckForNull
    FlowNode step(String id) throws IOException {
        if (start != null && !known.containsKey(id)) {
            FlowNode node = start.getExecution().getNode(id);
            boolean own = node != null
                    && (node.equals(start) || node.getAllEnclosingIds().contains(start.getId()));
            known.put(id, own ? node : null);
        }
        return known.get(id);
    }

    /** Whether a block of the cell's has ended in an exception. */
    boolean hasFailed(String block) throws IOException {
        FlowNode end = step(block) instanceof BlockStartNode begun ? begun.getEndNode() : null;
        return end != null && end.getError() != null;
    }

    boolean isInside(String id, List<String> blocks) throws IOException {
        FlowNode node = blocks.isEmpty() ? null : step(id);
        return node != null && node.getAllEnclosingIds().stream().anyMatch(blocks::contains);
    }

    /** The id under which the junit step files its tests. */
    Optional<String> stage() {
        return Optional.ofNullable(start).map(FlowNode::getEnclosingId);
    }

    /** Those that stand for it in Jenkins's views. */
    List<FlowNode> blocks() {
        return Stream.<FlowNode>concat(
                        Stream.of(start), start.getEnclosingBlocks().stream().limit(BLOCKS_AROUND))
                .toList();
    }

    /** From its end back to its start. */
    private List<FlowNode> upTo(FlowNode end) {
        return new DepthFirstScanner().filteredNodes(List.of(end), List.of(start), each -> true);
    }

    /** Its steps, without those of the cells inside it that may fail. */
    List<FlowNode> countingUpTo(FlowNode end, Run<?, ?> run) throws IOException {
        List<FlowNode> steps = new ArrayList<>(upTo(end));
        for (CellSummary.Entry other : CellSummary.entriesOf(run)) {
            if (other.inner && other.cell.isAllowedToFail()) {
                List<FlowNode> blocks = of(run, other).blocks();
                steps.removeIf(step ->
                        blocks.contains(step) || step.getAllEnclosingIds().contains(other.id));
            }
        }
        return steps;
    }

    /** The steps that gave it a workspace, the latest first, with any that it was started in. */
    List<WorkspaceAction> workspacesUpTo(FlowNode end) {
        return Stream.concat(upTo(end).stream(), start.getEnclosingBlocks().stream())
                .flatMap(node -> Stream.ofNullable(node.getPersistentAction(WorkspaceAction.class)))
                .toList();
    }

    /** Its last one, if it has ended and that agent is still there. */
    public Optional<FilePath> workspaceOf(CellSummary.Entry entry) throws IOException {
        Optional<String> last = entry.lastStep();
        FlowNode end = last.isPresent() ? step(last.get()) : null;
        return end == null
                ? Optional.empty()
                : workspacesUpTo(end).stream()
                        // The files have gone back from there to the job's workspace.
                        .filter(action -> !(action instanceof WorkspaceActionImpl taken
                                && taken.getParent().getDisplayFunctionName().equals(OpenCaches.STEP)))
                        .findFirst()
                        .map(WorkspaceAction::getWorkspace);
    }
}
