package io.jenkins.plugins.gpuci.plugin.support;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;

import hudson.model.Node;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.plugin.fleet.Prober;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.List;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/** What tests ask of the plugin about cards. */
public final class Cards {
    private Cards() {}

    public static void probe(Node node) {
        Prober.get().probe(node.toComputer()).join();
    }

    public static List<Lease> leases() {
        return Leases.view().leases();
    }

    /** Waits until the queue gives this reason for an item. */
    public static void awaitQueued(String reason) throws Exception {
        await("the queue says: " + reason, () -> Stream.of(
                        Jenkins.get().getQueue().getItems())
                .anyMatch(item -> String.valueOf(item.getWhy()).contains(reason)));
    }

    public static void awaitNoneHeldOrWanted() throws Exception {
        await(
                "no card is held or wanted",
                () -> Leases.view().idsOf(owner -> true).isEmpty());
    }
}
