package io.jenkins.plugins.gpuci.engine.cell.suite;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import io.jenkins.plugins.gpuci.engine.card.spi.VendorTools;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.util.Optional;

/**
 * What {@code testsPerCard} comes to on a lease's cards.
 *
 * @param masks empty if every test sees the whole lease, or there is none
 * @param parallel how many tests run at once, or 0 to leave that to their runner
 */
public record CardShares(Optional<LeaseMasks> masks, int perCard, int parallel) {
    /** Under CTest, a test takes at least one of a card's hundred slots. */
    private static final int MOST_PER_CARD = 100;

    public static CardShares of(TestOptions options, BuildSite site) throws IOException, InterruptedException {
        int perCard = options.testsPerCard();
        if (perCard > MOST_PER_CARD) {
            throw new GpuCiException("testsPerCard can be " + MOST_PER_CARD + " at most, not " + perCard + ".");
        }
        Optional<LeaseMasks> masks = perCard == 0 ? Optional.empty() : LeaseMasks.in(site.host());
        if (perCard > 1 && masks.isPresent() && takeOneProcess(site.host())) {
            site.log().accept("A leased card takes one process at a time, so each card's tests run in turn.");
            perCard = 1;
        }
        int wanted = perCard * masks.map(LeaseMasks::cards).orElse(1);
        int parallel = wanted == 0 || options.jobs() == 0
                ? Math.max(wanted, options.jobs())
                : Math.min(wanted, options.jobs());
        return new CardShares(masks, perCard, parallel);
    }

    private static boolean takeOneProcess(Host host) throws IOException, InterruptedException {
        LeaseInEffect lease = new LeaseInEffect(host.environment());
        return CardVendors.owning(lease)
                .orElseThrow()
                .takesOneProcess(new VendorTools(host, Probe.DEFAULT_DEADLINE), lease.cardIds());
    }
}
