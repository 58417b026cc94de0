package io.jenkins.plugins.gpuci.engine.occupancy;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.gpu.Vendor;
import io.jenkins.plugins.gpuci.engine.gpu.VendorTools;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks the drivers what is on their cards. It never fails: trouble with a driver is the probe's to report. */
public final class Occupancies {
    private static final Duration DEADLINE = Duration.ofSeconds(5);

    private Occupancies() {}

    /** By card id, without the cards of which nothing is known. The map is serializable. */
    public static Map<String, Occupancy> read(Host host, List<Card> cards) throws InterruptedException {
        VendorTools tools = new VendorTools(host, DEADLINE);
        Map<String, Occupancy> found = new HashMap<>();
        for (Card card : usable(cards, Vendor.AMD)) {
            new AmdOccupancy(host, card).read().ifPresent(occupancy -> found.put(card.id(), occupancy));
        }
        List<Card> nvidia = usable(cards, Vendor.NVIDIA);
        Optional<Path> nvidiaSmi = nvidia.isEmpty() ? Optional.empty() : tools.nvidiaSmi();
        if (nvidiaSmi.isPresent()) {
            found.putAll(new NvidiaOccupancy(tools, nvidiaSmi.get()).read(nvidia));
        }
        return found;
    }

    private static List<Card> usable(List<Card> cards, Vendor vendor) {
        return cards.stream()
                .filter(card -> card.usable() && card.vendor() == vendor)
                .toList();
    }
}
