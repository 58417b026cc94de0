package io.jenkins.plugins.gpuci.engine.card.vendors;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.OtherMasks;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.spi.VendorTools;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks every vendor's driver which cards are this host's to use, and what is on them. It never fails. */
public final class Probe {
    /** Without persistence mode, {@code nvidia-smi} takes several seconds a call on a machine with many cards. */
    public static final Duration DEFAULT_DEADLINE = Duration.ofSeconds(30);

    private static final Duration OCCUPANCY_DEADLINE = Duration.ofSeconds(5);

    private Probe() {}

    public static Detection cards(Host host) throws InterruptedException {
        return cards(host, DEFAULT_DEADLINE);
    }

    /** What goes wrong is a named problem. */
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
        return SlurmCards.among(mixed ? all.map(card -> card.with(OtherMasks.CLOSE)) : all, host);
    }

    /**
     * By card id, without the cards of which nothing is known: trouble with a driver is for {@link #cards} to report.
     * The map is serializable.
     */
    public static Map<String, Occupancy> occupancies(Host host, List<Card> cards) throws InterruptedException {
        VendorTools tools = new VendorTools(host, OCCUPANCY_DEADLINE);
        Map<String, Occupancy> found = new HashMap<>();
        List<Card> usable = cards.stream().filter(Card::usable).toList();
        for (CardVendor vendor : CardVendors.ALL) {
            found.putAll(vendor.occupancy(tools, CardVendors.cardsOf(vendor, usable)));
        }
        return found;
    }
}
