package io.jenkins.plugins.gpuci.engine.card.vendors;

import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.OtherMasks;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.spi.VendorTools;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** Finds the cards of every vendor that are this host's to use. It never fails: what goes wrong is a named problem. */
public final class Probe {
    /** Without persistence mode, {@code nvidia-smi} takes several seconds a call on a machine with many cards. */
    public static final Duration DEFAULT_DEADLINE = Duration.ofSeconds(30);

    private Probe() {}

    public static Detection cards(Host host) throws InterruptedException {
        return cards(host, DEFAULT_DEADLINE);
    }

    public static Detection cards(Host host, Duration deadline) throws InterruptedException {
        VendorTools tools = new VendorTools(host, deadline);
        Map<Vendor, CardVendor.Findings> found = new EnumMap<>(Vendor.class);
        for (CardVendor vendor : CardVendors.ALL) {
            boolean besideAnother =
                    CardVendors.ALL.stream().anyMatch(other -> other != vendor && other.isInstalled(host));
            found.put(vendor.vocabulary().vendor(), vendor.probe(tools, besideAnother));
        }
        Detection all =
                found.values().stream().map(CardVendor.Findings::offered).reduce(Detection.NOTHING, Detection::plus);
        boolean mixed =
                found.values().stream().filter(CardVendor.Findings::onHost).count() > 1;
        return mixed ? all.map(card -> card.with(OtherMasks.CLOSE)) : all;
    }
}
