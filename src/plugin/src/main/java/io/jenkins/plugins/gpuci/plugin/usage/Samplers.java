package io.jenkins.plugins.gpuci.plugin.usage;

import hudson.model.Computer;
import hudson.model.Node;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.lease.history.UsageMeter;
import io.jenkins.plugins.gpuci.plugin.fleet.AgentCalls;
import io.jenkins.plugins.gpuci.plugin.fleet.ConfiguredVariables;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Keeps each agent's sampler on the cards that are leased there, and brings its readings to the meter. */
final class Samplers {
    private static final Logger LOGGER = Logger.getLogger(Samplers.class.getName());
    private static final Duration CALL_DEADLINE = Duration.ofSeconds(15);

    /** No build and no other agent waits longer than this for an agent's readings. */
    private static final long PATIENCE_SECONDS = 2;

    private static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);

    private final Map<String, CompletableFuture<Void>> lastCalls = new ConcurrentHashMap<>();
    private final Set<String> mayBeRunning = ConcurrentHashMap.newKeySet();
    private final UsageMeter meter;

    Samplers(UsageMeter meter) {
        this.meter = meter;
    }

    /** In the background, and in turn for each node, so that an older list of cards never replaces a newer. */
    CompletableFuture<Void> update(String node) {
        CompletableFuture<Void> call = lastCalls.compute(node, (key, last) -> (last == null ? DONE : last)
                .whenCompleteAsync((result, failure) -> call(node), Computer.threadPoolForRemoting));
        call.whenComplete((result, failure) -> lastCalls.remove(node, call));
        return call.copy().completeOnTimeout(null, PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    CompletableFuture<Void> updateAll() {
        return CompletableFuture.allOf(mayBeRunning.stream().map(this::update).toArray(CompletableFuture<?>[]::new));
    }

    private void call(String name) {
        try {
            Node node = Fleet.node(name);
            VirtualChannel channel = node == null ? null : node.getChannel();
            List<Card> cards = meter.cardsToSample(name);
            if (channel != null) {
                mayBeRunning.add(name);
                SamplerCall fetch = new SamplerCall(ConfiguredVariables.of(node), cards);
                SamplerCall.Batch batch = AgentCalls.within(CALL_DEADLINE, () -> channel.call(fetch));
                meter.record(name, batch.receivedAt(System.currentTimeMillis()));
            }
            if (channel == null || cards.isEmpty()) {
                mayBeRunning.remove(name);
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            LOGGER.log(Level.FINE, e, () -> "Could not reach the sampler of node '" + name + "'");
        }
    }
}
