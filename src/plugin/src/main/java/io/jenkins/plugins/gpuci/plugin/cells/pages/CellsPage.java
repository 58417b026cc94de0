package io.jenkins.plugins.gpuci.plugin.cells.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Action;
import hudson.model.Api;
import hudson.model.Item;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.plugin.cells.CellAddresses;
import io.jenkins.plugins.gpuci.plugin.cells.CellSummary;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import jenkins.model.TransientActionFactory;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerProxy;

/** A build's {@code cells/}. A getter here would hide the cell of its name, so its views call other methods. */
@Restricted(NoExternalUse.class)
public final class CellsPage implements Action, StaplerProxy {
    private final Run<?, ?> run;

    private CellsPage(Run<?, ?> run) {
        this.run = run;
    }

    public Run<?, ?> run() {
        return run;
    }

    public Board board() {
        return new Board(run);
    }

    public Api getApi() {
        return new Api(board());
    }

    @CheckForNull
    public CellPage getDynamic(String address) {
        for (Map.Entry<CellSummary.Entry, String> each : CellAddresses.of(run).entrySet()) {
            if (each.getValue().equals(address)) {
                return new CellPage(run, new CellView(run, each.getKey(), address, System.currentTimeMillis()));
            }
        }
        return null;
    }

    @Override
    public Object getTarget() {
        run.checkPermission(Item.READ);
        return this;
    }

    @CheckForNull
    @Override
    public String getIconFileName() {
        return CellSummary.entriesOf(run).isEmpty() ? null : "symbol-grid-outline plugin-ionicons-api";
    }

    @Override
    public String getDisplayName() {
        return "Cells";
    }

    @Override
    public String getUrlName() {
        return "cells";
    }

    @Extension
    public static final class CellsPageFactory extends TransientActionFactory<WorkflowRun> {
        @Override
        public Class<WorkflowRun> type() {
            return WorkflowRun.class;
        }

        @Override
        public Class<CellsPage> actionType() {
            return CellsPage.class;
        }

        /** A page that is opened as a build begins must be there to show the cells when they come. */
        @NonNull
        @Override
        public Collection<? extends Action> createFor(@NonNull WorkflowRun run) {
            return hasCells(run) || run.isBuilding() && hasCells(run.getPreviousBuild())
                    ? List.of(new CellsPage(run))
                    : List.of();
        }

        private static boolean hasCells(@CheckForNull Run<?, ?> run) {
            return run != null && run.getAction(CellSummary.class) != null;
        }
    }
}
