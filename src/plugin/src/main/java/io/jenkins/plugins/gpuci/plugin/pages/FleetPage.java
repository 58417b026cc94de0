package io.jenkins.plugins.gpuci.plugin.pages;

import hudson.Extension;
import hudson.model.Api;
import hudson.model.RootAction;
import io.jenkins.plugins.gpuci.plugin.history.UsagePage;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.List;
import jenkins.model.Jenkins;
import org.kohsuke.stapler.StaplerProxy;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** Every card of every node, and who is waiting. */
@Extension
@ExportedBean
public final class FleetPage implements RootAction, StaplerProxy {
    @Exported(inline = true)
    public List<NodeView> getNodes() {
        return NodeView.withCardsOrProblems();
    }

    @Exported(inline = true)
    public List<WaiterView> getWaiting() {
        return Leases.get().requests().stream().map(WaiterView::new).toList();
    }

    public UsagePage getUsage() {
        return new UsagePage();
    }

    public Api getApi() {
        return new Api(this);
    }

    @Override
    public Object getTarget() {
        Jenkins.get().checkPermission(Jenkins.READ);
        return this;
    }

    @Override
    public String getIconFileName() {
        return "symbol-hardware-chip-outline plugin-ionicons-api";
    }

    @Override
    public String getDisplayName() {
        return "GPUs";
    }

    @Override
    public String getUrlName() {
        return "gpus";
    }
}
