package io.jenkins.plugins.gpuci.plugin.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.util.Date;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;

/** A build that holds a card. */
@Restricted(NoExternalUse.class)
public final class HolderView extends BuildView {
    private final Lease lease;

    HolderView(Lease lease) {
        this(lease, BuildView.of(lease.owner()));
    }

    private HolderView(Lease lease, BuildView build) {
        super(build.name, build.url);
        this.lease = lease;
    }

    /** In milliseconds since the epoch. Null until the build is given the cards that were set aside for it. */
    @CheckForNull
    @Exported
    public Long getSince() {
        return lease.hasBegun() ? lease.began() : null;
    }

    public Date getStart() {
        return new Date(lease.began());
    }

    public String getHeld() {
        return Util.getTimeSpanString(System.currentTimeMillis() - lease.began());
    }
}
