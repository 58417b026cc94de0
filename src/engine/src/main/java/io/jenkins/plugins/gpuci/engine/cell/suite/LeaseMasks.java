package io.jenkins.plugins.gpuci.engine.cell.suite;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How to narrow a lease to some of its cards. It is read from the build's variables, which a container has renumbered.
 *
 * @param picked the variables that name each card, with those names
 * @param counted the variables that number the cards which another mask has left
 */
public record LeaseMasks(Map<String, List<String>> picked, List<String> counted) {
    /** Empty outside a lease. */
    static Optional<LeaseMasks> in(Host host) throws GpuCiException {
        LeaseInEffect lease = new LeaseInEffect(host.environment());
        List<String> cards = lease.cardIds();
        if (cards.isEmpty()) {
            return Optional.empty();
        }
        CardVendor vendor = CardVendors.owning(lease).orElseThrow(() -> changed(LeaseInEffect.CONTAINER_FLAGS, lease));
        Map<String, List<String>> picked = new TreeMap<>(Map.of(LeaseInEffect.DEVICES, cards));
        for (String mask : vendor.namingMasks(lease)) {
            if (lease.entries(mask).size() != cards.size()) {
                throw changed(mask, lease);
            }
            picked.put(mask, lease.entries(mask));
        }
        return Optional.of(new LeaseMasks(picked, vendor.countingMasks(lease)));
    }

    /** For tests that are to see no card through these masks. */
    static LeaseMasks closing(Collection<String> masks) {
        Map<String, List<String>> picked = new TreeMap<>();
        masks.forEach(mask -> picked.put(mask, List.of()));
        return new LeaseMasks(picked, List.of());
    }

    public int cards() {
        return picked.getOrDefault(LeaseInEffect.DEVICES, List.of()).size();
    }

    /** The variables that show just one card, counted from 0. */
    public Map<String, String> showing(int card) {
        Map<String, String> variables = new TreeMap<>();
        picked.forEach((mask, names) -> variables.put(mask, names.get(card)));
        counted.forEach(mask -> variables.put(mask, "0"));
        return variables;
    }

    private static GpuCiException changed(String variable, LeaseInEffect lease) {
        return new GpuCiException("The tests cannot be given their share of the lease's "
                + lease.cardIds().size() + " cards, as " + variable + " was changed to '"
                + lease.variables().getOrDefault(variable, "") + "'. Leave it as the lease set it.");
    }
}
