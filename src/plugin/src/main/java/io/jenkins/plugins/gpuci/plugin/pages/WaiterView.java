package io.jenkins.plugins.gpuci.plugin.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A build that waits. What it asks for is its job's own text, and so is hidden with the job. */
@ExportedBean
@Restricted(NoExternalUse.class)
public abstract class WaiterView {
    private final BuildView build;
    private final String label;
    private final long since;

    WaiterView(BuildView build, String label, long since) {
        this.build = build;
        this.label = label;
        this.since = since;
    }

    @Exported(inline = true)
    public BuildView getBuild() {
        return build;
    }

    @CheckForNull
    @Exported
    public String getLabel() {
        return build.isHidden() ? null : label;
    }

    /** 0 for one that so far asks only for an agent with cards. */
    @Exported
    public abstract int getCount();

    /** Null for one in the queue, which any node may serve. */
    @CheckForNull
    @Exported
    public abstract String getNode();

    @Exported
    public long getSince() {
        return since;
    }

    public String getWaited() {
        return Util.getTimeSpanString(System.currentTimeMillis() - since);
    }

    /** Names no job, folder or label if the build is hidden. */
    @Exported
    public abstract String getWhy();
}
