package io.jenkins.plugins.gpuci.engine.card.vendors;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.spi.VendorTools;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks the drivers what is on their cards. It never fails: trouble with a driver is the probe's to report. */
public final class Occupancies {
    private static final Duration DEADLINE = Duration.ofSeconds(5);

    private Occupancies() {}

    /** By card id, without the cards of which nothing is known. The map is serializable. */
    public static Map<String, Occupancy> read(Host host, List<Card> cards) throws InterruptedException {
        VendorTools tools = new VendorTools(host, DEADLINE);
        Map<String, Occupancy> found = new HashMap<>();
        List<Card> usable = cards.stream().filter(Card::usable).toList();
        for (CardVendor vendor : CardVendors.ALL) {
            found.putAll(vendor.occupancy(tools, CardVendors.cardsOf(vendor, usable)));
        }
        return found;
    }
}
