package io.jenkins.plugins.gpuci.engine.lease.history;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Counts the time for which cards were there to be leased. A card that several nodes report counts once. */
public final class Capacity {
    public record Offered(long from, long to, Map<String, Long> millisByModel) {}

    private final Map<String, List<Card>> byNode = new HashMap<>();
    private final Map<String, Long> millisByModel = new HashMap<>();
    private Map<String, Long> countByModel = Map.of();
    private long taken;
    private long counted;

    public Capacity(long now) {
        taken = now;
        counted = now;
    }

    /** @param cards none for a node that has gone */
    public synchronized void put(String node, List<Card> cards, long now) {
        List<Card> usable = cards.stream().filter(Card::usable).toList();
        List<Card> before = usable.isEmpty() ? byNode.remove(node) : byNode.put(node, usable);
        if (!usable.equals(Objects.requireNonNullElse(before, List.of()))) {
            countUntil(now);
            Map<String, String> models = new HashMap<>();
            byNode.values().forEach(each -> each.forEach(card -> models.put(card.id(), card.displayName())));
            countByModel =
                    models.values().stream().collect(Collectors.groupingBy(model -> model, Collectors.counting()));
        }
    }

    /** What there has been since the last call. */
    public synchronized Offered take(long now) {
        countUntil(now);
        Offered offered = new Offered(taken, now, Map.copyOf(millisByModel));
        millisByModel.clear();
        taken = now;
        return offered;
    }

    private void countUntil(long now) {
        long elapsed = Math.max(0, now - counted);
        countByModel.forEach((model, count) -> millisByModel.merge(model, count * elapsed, Long::sum));
        counted = now;
    }
}
