package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A node's cards and labels at one moment, and which of the cards suit a need. */
public final class Machine {
    private static final int CACHE_LIMIT = 256;
    private static final Comparator<Card> SMALLEST_FIRST =
            Comparator.comparing(Card::memoryMiB, Comparator.nullsLast(Comparator.naturalOrder()));

    private final String name;
    private final List<Card> cards;
    private final Set<String> nodeLabels;
    private final int sharing;
    private final Map<Card, Set<String>> cardLabels = new HashMap<>();
    private final Set<String> allCardLabels = new HashSet<>();
    private final Map<Need, List<Card>> matches = new ConcurrentHashMap<>();

    /**
     * @param cards faulty ones included, since they may recover
     * @param sharing how many builds may hold one card at once
     */
    public Machine(String name, List<Card> cards, Set<String> nodeLabels, int sharing) {
        this.name = name;
        this.cards = List.copyOf(cards);
        this.nodeLabels = Set.copyOf(nodeLabels);
        this.sharing = sharing;
        cards.forEach(card -> cardLabels.put(card, CardLabels.of(card)));
        cardLabels.values().forEach(allCardLabels::addAll);
    }

    /** The machine that the CLI runs on. */
    public static Machine local(Inventory inventory) {
        return new Machine("this machine", inventory.cards(), inventory.labels(), 1);
    }

    public String name() {
        return name;
    }

    public List<Card> cards() {
        return cards;
    }

    int sharing() {
        return sharing;
    }

    /** Whether the need could be met once every card is free and healthy. */
    public boolean couldMeet(Need need) {
        return couldMeet(need, card -> true);
    }

    public boolean couldMeet(Need need, Predicate<Card> available) {
        return !choose(need, available).isEmpty();
    }

    /** The smallest matching cards among those available, or none if there are too few. */
    public List<Card> choose(Need need, Predicate<Card> available) {
        return choose(need, available, card -> 0);
    }

    /** @param rank cards of lower rank are taken before smaller ones */
    public List<Card> choose(Need need, Predicate<Card> available, ToIntFunction<Card> rank) {
        List<Card> candidates = new ArrayList<>(matching(need));
        candidates.removeIf(available.negate());
        if (candidates.size() < need.count()) {
            return List.of();
        }
        candidates.sort(Comparator.comparingInt(rank));
        Map<Vendor, List<Card>> byVendor = new HashMap<>();
        for (Card card : candidates) {
            List<Card> chosen = byVendor.computeIfAbsent(card.vendor(), vendor -> new ArrayList<>());
            chosen.add(card);
            if (chosen.size() == need.count()) {
                return List.copyOf(chosen);
            }
        }
        return List.of();
    }

    /** How many of the available cards suit a need. */
    int count(Need need, Predicate<Card> available) {
        return (int) matching(need).stream().filter(available).count();
    }

    /** Whether it could meet a rival's need with some card that suits another need too. */
    boolean isContested(Need need, Need rival) {
        return couldMeet(rival) && !Collections.disjoint(matching(need), matching(rival));
    }

    /** Refuses a need that waiting cannot help, given the cards that the asker itself keeps from being free. */
    public void requirePossible(Need need, Predicate<Card> blockedByAsker) throws GpuCiException {
        if (!couldMeet(need)) {
            throw lacks(need);
        }
        if (!couldMeet(need, blockedByAsker.negate())) {
            throw waitsOnItself(need);
        }
    }

    GpuCiException lacks(Need need) {
        return new GpuCiException("Asked for " + need + ", but " + displayName() + " has " + summary() + hint(need)
                + "; ask for less or choose another agent");
    }

    GpuCiException waitsOnItself(Need need) {
        return new GpuCiException("Asked for " + need + " inside another lease, and would wait on itself: "
                + displayName() + " has too few other cards; ask for all the cards at once");
    }

    String displayName() {
        return name.isEmpty() ? "the built-in node" : name;
    }

    private List<Card> matching(Need need) {
        if (matches.size() > CACHE_LIMIT) {
            matches.clear();
        }
        return matches.computeIfAbsent(need, key -> labelled(need)
                .filter(card -> need.labelLackedFor(card, cards).isEmpty())
                .sorted(SMALLEST_FIRST)
                .toList());
    }

    private Stream<Card> labelled(Need need) {
        return cards.stream().filter(card -> need.label().matches(label -> has(card, label)));
    }

    private String hint(Need need) {
        return labelled(need)
                .flatMap(card -> need.labelLackedFor(card, cards).stream())
                .distinct()
                .map(label -> ", and those labelled '" + label + "' count here only if the request names that label")
                .collect(Collectors.joining());
    }

    private boolean has(Card card, String label) {
        boolean ofCards = allCardLabels.contains(label) || CardLabels.isReserved(label);
        return (ofCards ? cardLabels.get(card) : nodeLabels).contains(label);
    }

    /** Such as {@code 2 x Tesla T4}. */
    public String summary() {
        if (cards.isEmpty()) {
            return "no cards";
        }
        Map<String, Long> models =
                cards.stream().collect(Collectors.groupingBy(Card::displayName, TreeMap::new, Collectors.counting()));
        return models.entrySet().stream()
                .map(model -> model.getValue() + " x " + model.getKey())
                .collect(Collectors.joining(", "));
    }
}
