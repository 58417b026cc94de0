package io.jenkins.plugins.gpuci.plugin.usage;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.card.sampling.Sampler;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.plugin.fleet.ConfiguredVariables;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import jenkins.agents.ControllerToAgentCallable;

/** Tells an agent's one sampler which cards to watch from now on, and fetches what it has read since the last call. */
record SamplerCall(ConfiguredVariables variables, List<Card> cards)
        implements ControllerToAgentCallable<SamplerCall.Batch, RuntimeException> {
    /** Two minutes of 256 cards. */
    private static final int READING_LIMIT = 61_440;

    private static final BlockingQueue<CardSample> UNFETCHED = new LinkedBlockingQueue<>(READING_LIMIT);
    static final Sampler SAMPLER = new Sampler(UNFETCHED::offer);

    /** @param sent by the agent's clock, as the readings' times are */
    record Batch(List<CardSample> readings, long sent) implements Serializable {
        List<CardSample> receivedAt(long now) {
            return readings.stream()
                    .limit(READING_LIMIT)
                    .map(reading -> reading.shifted(now - sent))
                    .filter(reading -> reading.time() <= now)
                    .toList();
        }
    }

    @Override
    public Batch call() {
        SAMPLER.watch(Host.of(variables.overAgentsOwn()), cards);
        AgentThreads.stopWithTheChannel();
        List<CardSample> readings = new ArrayList<>();
        UNFETCHED.drainTo(readings);
        return new Batch(readings, System.currentTimeMillis());
    }
}
