package io.jenkins.plugins.gpuci.plugin.pipeline;

import hudson.model.Action;
import hudson.model.Run;
import java.util.function.Supplier;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The records that a build has one of. */
@Restricted(NoExternalUse.class)
public final class BuildActions {
    private BuildActions() {}

    /** Adds it on first use. Parallel branches may ask at once. */
    public static synchronized <T extends Action> T getOrAdd(Run<?, ?> run, Class<T> type, Supplier<T> first) {
        T action = run.getAction(type);
        if (action == null) {
            action = first.get();
            run.addAction(action);
        }
        return action;
    }
}
