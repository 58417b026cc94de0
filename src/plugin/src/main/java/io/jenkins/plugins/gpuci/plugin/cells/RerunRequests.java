package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.model.Failure;
import hudson.model.Item;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.plugins.git.GitSCM;
import hudson.plugins.git.RevisionParameterAction;
import java.util.Map;
import java.util.Optional;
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

    /** As Pipeline's own <i>Rebuild</i> does, with the same script, parameters and commit. */
    public static void schedule(Run<?, ?> run, CellSummary.Entry entry) {
        ReplayAction replay = run.getAction(ReplayAction.class);
        if (replay == null || run.isBuilding() || !isOffered(run, entry)) {
            throw new Failure("This cell cannot be run again: its build is still running, or its job is disabled");
        }
        String script = replay.getOriginalScript();
        Map<String, String> loaded = replay.getOriginalLoadedScripts();
        Rerun rerun = new Rerun(
                run.getNumber(), entry.cell.name(), CellSummary.entriesOf(run).indexOf(entry));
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

    /** A branch's job keeps its commit by itself, where a plain one would take its branch's newest. */
    private static Optional<RevisionParameterAction> commitOf(Run<?, ?> run) {
        if (run.getParent() instanceof WorkflowJob job
                && job.getDefinition() instanceof CpsScmFlowDefinition definition
                && definition.getScm() instanceof GitSCM git) {
            return Optional.ofNullable(git.getBuildData(run))
                    .map(built -> built.lastBuild)
                    .map(built -> new RevisionParameterAction(
                            built.getMarked().getSha1String(),
                            git.getRepositories().get(0).getURIs().get(0)));
        }
        return Optional.empty();
    }
}
