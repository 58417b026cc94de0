package io.jenkins.plugins.gpuci.plugin.pages;

import hudson.Extension;
import hudson.model.Api;
import hudson.model.RootAction;
import io.jenkins.plugins.gpuci.plugin.history.UsagePage;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import io.jenkins.plugins.gpuci.plugin.lease.QueueSnapshot;
import java.util.List;
import java.util.stream.Stream;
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
    public Totals getTotals() {
        return new Totals(getNodes());
    }

    /** Those that want cards, in turn, and then those that want an agent first. */
    @Exported(inline = true)
    public List<WaiterView> getWaiting() {
        QueueSnapshot queue = new QueueSnapshot();
        return Stream.<WaiterView>concat(
                        Leases.get().requests().stream().map(request -> new CardWaiter(request, queue)),
                        queue.waitingForAgents().stream().map(AgentWaiter::new))
                .toList();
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
