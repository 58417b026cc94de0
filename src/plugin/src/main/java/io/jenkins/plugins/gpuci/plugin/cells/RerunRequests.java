package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.model.Failure;
import hudson.model.Item;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.Run;
import hudson.plugins.git.GitSCM;
import hudson.plugins.git.RevisionParameterAction;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.cps.replay.ReplayAction;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Starts the builds that run one cell again. */
@Restricted(NoExternalUse.class)
public final class RerunRequests {
    private RerunRequests() {}

    /** Whether the current user may ask for one, once the build has ended. */
    public static boolean isOffered(Run<?, ?> run, CellSummary.Entry entry) {
        return !entry.inner && run.getParent().isBuildable() && run.hasPermission(Item.BUILD);
    }

    /**
     * As Pipeline's own <i>Rebuild</i> does, with the same script, parameters and commit.
     *
     * @param all whether the other cells that have yet to pass run too
     */
    public static void schedule(Run<?, ?> run, CellSummary.Entry entry, boolean all) {
        ReplayAction replay = run.getAction(ReplayAction.class);
        if (replay == null || run.isBuilding() || !isOffered(run, entry)) {
            throw new Failure("This cell cannot be run again: its build is still running, or its job is disabled");
        }
        String script = replay.getOriginalScript();
        Map<String, String> loaded = replay.getOriginalLoadedScripts();
        List<CellSummary.Entry> cells = CellSummary.entriesOf(run);
        boolean unexplained = !explainResult(cells, run);
        Set<Integer> places = cells.stream()
                .filter(each -> each == entry || unexplained || all && each.isYetToPass())
                .map(cells::indexOf)
                .collect(Collectors.toSet());
        Rerun rerun = new Rerun(run.getNumber(), entry.cell.name(), places);
        Optional<RevisionParameterAction> commit = commitOf(run);
        // The lock keeps the item from starting before it has these.
        Queue.withLock(() -> {
            Queue.Item item = replay.run2(script, loaded);
            if (item == null) {
                throw new Failure("Jenkins did not accept another build of this job");
            }
            item.addAction(rerun);
            commit.ifPresent(item::addAction);
        });
    }

    /** If they do not, any of them may have set the build's result itself, and none can be taken for passed. */
    private static boolean explainResult(List<CellSummary.Entry> cells, Run<?, ?> run) {
        return run.getResult() == Result.SUCCESS
                || cells.stream()
                        .filter(CellSummary.Entry::isYetToPass)
                        .anyMatch(each ->
                                each.cell.outcome() != Cell.Outcome.UNSTABLE || run.getResult() == Result.UNSTABLE);
    }

    /** A branch's job keeps its commit by itself, where a plain one would take its branch's newest. */
    private static Optional<RevisionParameterAction> commitOf(Run<?, ?> run) {
        if (run.getParent() instanceof WorkflowJob job
                && job.getDefinition() instanceof CpsScmFlowDefinition definition
                && definition.getScm() instanceof GitSCM git) {
            // For a build that checked nothing out, the git plugin answers with an earlier one's. It may have been
            // given one, though.
            return Optional.ofNullable(git.getBuildData(run))
                    .map(built -> built.lastBuild)
                    .filter(built -> built.getBuildNumber() == run.getNumber())
                    .map(built -> new RevisionParameterAction(
                            built.getMarked().getSha1String(),
                            git.getRepositories().get(0).getURIs().get(0)))
                    .or(() -> Optional.ofNullable(run.getAction(RevisionParameterAction.class)));
        }
        return Optional.empty();
    }
}
