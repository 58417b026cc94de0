package io.jenkins.plugins.gpuci.plugin.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import io.jenkins.plugins.gpuci.engine.lease.Request;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A request in line. What it asks for is its job's own text, and so is hidden with the job. */
@ExportedBean
public final class WaiterView {
    private final Request request;
    private final BuildView build;

    WaiterView(Request request) {
        this.request = request;
        this.build = BuildView.of(request.owner());
    }

    @Exported(inline = true)
    public BuildView getBuild() {
        return build;
    }

    @CheckForNull
    @Exported
    public String getLabel() {
        return build.getName() == null ? null : request.need().label().toString();
    }

    @Exported
    public int getCount() {
        return request.need().count();
    }

    /** Null for a request in the queue, which any node may serve. */
    @CheckForNull
    @Exported
    public String getNode() {
        return request.placement() instanceof Request.OnNode on ? on.node() : null;
    }

    @Exported
    public long getSince() {
        return request.since();
    }

    public String getWaited() {
        return Util.getTimeSpanString(System.currentTimeMillis() - request.since());
    }

    @Exported
    public String getWhy() {
        return Leases.get().obstacle(request.id()).orElse(Leases.NO_OBSTACLE);
    }
}
