package io.jenkins.plugins.gpuci.plugin.pages;

import hudson.Extension;
import hudson.model.RootAction;
import io.jenkins.plugins.gpuci.plugin.clusters.Allocations;
import io.jenkins.plugins.gpuci.plugin.forms.GpusAction;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import io.jenkins.plugins.gpuci.plugin.lease.QueueSnapshot;
import io.jenkins.plugins.gpuci.plugin.usage.fleet.UsagePage;
import java.util.List;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerProxy;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** Every card of every node, and who is waiting. */
@Extension
@ExportedBean
@Restricted(NoExternalUse.class)
public final class FleetPage implements GpusAction, RootAction, StaplerProxy {
    @Exported(inline = true)
    public List<NodeView> getNodes() {
        return NodeView.withCardsOrProblems();
    }

    @Exported(inline = true)
    public Totals getTotals() {
        return new Totals(getNodes());
    }

    @Exported(inline = true)
    public List<ClusterView> getClusters() {
        return Allocations.get().reports().stream().map(ClusterView::new).toList();
    }

    /** Those that want cards, in turn, and then those that want an agent first. */
    @Exported(inline = true)
    public List<WaiterView> getWaiting() {
        return Stream.<WaiterView>concat(
                        Leases.view().requests().stream().map(CardWaiter::new),
                        QueueSnapshot.waitingForAgents().stream().map(AgentWaiter::new))
                .toList();
    }

    public UsagePage getUsage() {
        return new UsagePage();
    }

    @Override
    public Object getTarget() {
        Jenkins.get().checkPermission(Jenkins.READ);
        return this;
    }
}
