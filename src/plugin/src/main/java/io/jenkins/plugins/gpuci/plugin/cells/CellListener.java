package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.ExtensionPoint;
import hudson.model.Run;
import jenkins.util.Listeners;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Told as a cell begins, enters a phase and ends. Pipeline waits for it, so it must be quick. */
@Restricted(NoExternalUse.class)
public interface CellListener extends ExtensionPoint {
    void onChanged(Run<?, ?> run, CellSummary.Entry entry);

    static void tell(Run<?, ?> run, CellSummary.Entry entry) {
        Listeners.notify(CellListener.class, true, listener -> listener.onChanged(run, entry));
    }
}
