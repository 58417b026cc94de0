package io.jenkins.plugins.gpuci.plugin.fleet;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Node;
import hudson.model.labels.LabelAtom;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The latest word on one node.
 *
 * @param probed as the node last reported it
 * @param failure why it has not reported since, though it is connected
 * @param inService what it reported, with the cards marked as faulty that are out of service or in doubt by that failure
 * @param labels resolved here, because the first use of a label reads the disk and the queue asks under its lock
 */
@Restricted(NoExternalUse.class)
public record NodeReport(
        Inventory probed,
        @CheckForNull String failure,
        Inventory inService,
        Instant time,
        boolean connected,
        Set<LabelAtom> labels) {

    static NodeReport of(Inventory probed, Instant time, boolean connected) {
        return of(probed, null, time, connected);
    }

    NodeReport failed(String problem) {
        return of(probed, problem, time, connected);
    }

    /** An agent that is shutting down may fail its last probe, which must not keep it from being woken. */
    NodeReport offline() {
        return of(probed, null, time, false);
    }

    NodeReport reconsidered() {
        return of(probed, failure, time, connected);
    }

    /** The labels that it would have if no card were faulty or out of service. */
    public Set<String> labelsOnceMended() {
        return probed.with(probed.detection().map(card -> card.withFault(null))).labels();
    }

    /** As the scheduler sees it. */
    public Machine machineOn(Node node) {
        return new Machine(
                node.getNodeName(),
                inService.cards(),
                node.getAssignedLabels().stream().map(LabelAtom::getName).collect(Collectors.toSet()),
                GpuNodeProperty.of(node).getBuildsPerCard());
    }

    private static NodeReport of(Inventory probed, @CheckForNull String failure, Instant time, boolean connected) {
        Inventory trusted =
                failure == null ? probed : probed.with(Detection.failed(failure).remembering(probed.detection()));
        Inventory inService = OutOfService.get().applyTo(trusted);
        Set<LabelAtom> labels =
                inService.labels().stream().map(Jenkins.get()::getLabelAtom).collect(Collectors.toUnmodifiableSet());
        return new NodeReport(probed, failure, inService, time, connected, labels);
    }
}
