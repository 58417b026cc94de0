package io.jenkins.plugins.gpuci.plugin.fleet;

import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;

/** Gives cards to a node that has no agent to probe. */
public final class ProbeResults {
    private ProbeResults() {}

    public static void report(String node, Inventory found) {
        Fleet.get().probed(node, found);
    }
}
