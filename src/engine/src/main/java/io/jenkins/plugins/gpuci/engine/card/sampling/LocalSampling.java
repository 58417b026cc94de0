package io.jenkins.plugins.gpuci.engine.card.sampling;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Measures a lease of this machine's cards, from now until it is finished. */
public final class LocalSampling {
    private final LeaseTrace trace;
    private final Sampler sampler;
    private boolean finished;

    private LocalSampling(LeaseTrace trace) {
        this.trace = trace;
        this.sampler = new Sampler(trace::add);
    }

    /** @param asked when the wait for the cards began, in milliseconds since the epoch */
    public static LocalSampling start(Host host, List<Card> cards, long asked) {
        LocalSampling sampling = new LocalSampling(new LeaseTrace(cards, asked, System.currentTimeMillis()));
        CompletableFuture.delayedExecutor(LeaseTrace.WARM_UP.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> sampling.watch(host, cards));
        return sampling;
    }

    /** Empty if it had been finished already. */
    public synchronized Optional<LeaseActivity> finish() {
        if (finished) {
            return Optional.empty();
        }
        finished = true;
        trace.end(System.currentTimeMillis());
        sampler.stop();
        return Optional.of(trace.activity());
    }

    private synchronized void watch(Host host, List<Card> cards) {
        if (!finished) {
            sampler.watch(host, cards);
        }
    }
}
