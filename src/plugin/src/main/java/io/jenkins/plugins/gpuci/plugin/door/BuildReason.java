package io.jenkins.plugins.gpuci.plugin.door;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.Extension;
import hudson.model.InvisibleAction;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import io.jenkins.plugins.gpuci.plugin.cells.CellSummary;
import io.jenkins.plugins.gpuci.plugin.pipeline.BuildActions;
import org.apache.commons.lang3.StringUtils;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Shows on a build's page why it did no work, or why it failed outside its cells. Only builds that use the library have one. */
@Restricted(NoExternalUse.class)
public final class BuildReason extends InvisibleAction {
    private volatile String reason;

    private BuildReason() {}

    static BuildReason of(Run<?, ?> run) {
        return BuildActions.getOrAdd(run, BuildReason.class, BuildReason::new);
    }

    @CheckForNull
    public String getReason() {
        return reason;
    }

    void setReason(String text) {
        reason = StringUtils.abbreviate(text, 2000);
    }

    @Extension
    public static final class AtTheEnd extends RunListener<WorkflowRun> {
        @Override
        public void onCompleted(WorkflowRun run, @NonNull TaskListener listener) {
            BuildReason action = run.getAction(BuildReason.class);
            FlowExecution execution = action == null ? null : run.getExecution();
            if (execution != null
                    && execution.getCauseOfFailure() instanceof AbortException failure
                    && CellSummary.entriesOf(run).stream().noneMatch(AtTheEnd::failedTheBuild)) {
                action.setReason(failure.getMessage());
            }
        }

        private static boolean failedTheBuild(CellSummary.Entry entry) {
            return entry.ranIn == 0 && entry.cell.outcome() == Cell.Outcome.FAILED && !entry.cell.isAllowedToFail();
        }
    }
}
