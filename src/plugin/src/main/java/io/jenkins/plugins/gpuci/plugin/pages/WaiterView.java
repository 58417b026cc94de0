package io.jenkins.plugins.gpuci.plugin.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import io.jenkins.plugins.gpuci.engine.lease.WaitReason;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A build that waits. What it asks for is its job's own text, and so is hidden with the job. */
@ExportedBean
@Restricted(NoExternalUse.class)
public abstract class WaiterView {
    @Exported(inline = true)
    public final BuildView build;

    @CheckForNull
    @Exported
    public final String label;

    /** 0 for one that so far asks only for an agent with cards. */
    @Exported
    public final int count;

    /** Null for one in the queue, which any node may serve. */
    @CheckForNull
    @Exported
    public final String node;

    @Exported
    public final long since;

    WaiterView(BuildView build, String label, int count, @CheckForNull String node, long since) {
        this.build = build;
        this.label = build.isHidden() ? null : label;
        this.count = count;
        this.node = node;
        this.since = since;
    }

    public String getWaited() {
        return Util.getTimeSpanString(System.currentTimeMillis() - since);
    }

    /** Names no job, folder or label if the build is hidden. */
    @Exported
    public String getWhy() {
        return build.isHidden() ? reason().anonymousSentence() : reason().sentence();
    }

    abstract WaitReason reason();
}
