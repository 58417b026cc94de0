package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.model.labels.LabelAtom;
import io.jenkins.plugins.gpuci.engine.inventory.Inventory;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;

/**
 * The latest word on one node.
 *
 * @param probed as the node reported it
 * @param inService the same, with the cards that are out of service marked as faulty
 * @param labels resolved here, because the first use of a label reads the disk and the queue asks under its lock
 */
public record NodeReport(
        Inventory probed, Inventory inService, Instant time, boolean connected, Set<LabelAtom> labels) {

    static NodeReport of(Inventory probed, Instant time, boolean connected) {
        Inventory inService = OutOfService.get().applyTo(probed);
        Set<LabelAtom> labels =
                inService.labels().stream().map(Jenkins.get()::getLabelAtom).collect(Collectors.toUnmodifiableSet());
        return new NodeReport(probed, inService, time, connected, labels);
    }
}
