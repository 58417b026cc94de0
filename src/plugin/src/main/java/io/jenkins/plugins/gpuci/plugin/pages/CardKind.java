package io.jenkins.plugins.gpuci.plugin.pages;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The cards of a node that have the same labels, and how to ask for one of them. */
@Restricted(NoExternalUse.class)
public final class CardKind {
    private static final Pattern STEP_OF_A_SCALE =
            Pattern.compile("sm_\\d+-or-newer|runs-cuda-\\d+|vram-\\d+gb-or-more");
    private static final String MEMORY_SCALE = "vram-gb-or-more";

    /** The steps of one scale differ only in their numbers. */
    private static final Comparator<String> LOWEST_FIRST =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private final List<Card> cards;
    private final boolean besideSlices;

    private CardKind(List<Card> cards, boolean besideSlices) {
        this.cards = cards;
        this.besideSlices = besideSlices;
    }

    static List<CardKind> among(List<Card> all) {
        boolean slices = all.stream().anyMatch(card -> card.migProfile() != null);
        return all.stream()
                .collect(Collectors.groupingBy(
                        card -> List.of(card.displayName(), CardLabels.of(card)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(alike -> new CardKind(alike, slices))
                .toList();
    }

    public String getTitle() {
        return cards.size() + " \u00d7 " + cards.get(0).displayName();
    }

    /** First those that say what it is, then each scale from its lowest step. */
    public List<List<String>> getLabelRows() {
        return List.copyOf(labelsByScale().values());
    }

    /** A Pipeline step that leases such a card. */
    public String getStep() {
        Card card = cards.get(0);
        List<String> names = CardLabels.ofModel(card);
        List<String> terms =
                new ArrayList<>(List.of(names.isEmpty() ? card.vendor().id() : names.get(names.size() - 1)));
        if (card.migProfile() != null) {
            terms.add(CardLabels.MIG);
            labelsByScale().getOrDefault(MEMORY_SCALE, List.of()).stream()
                    .max(LOWEST_FIRST)
                    .ifPresent(terms::add);
        } else if (besideSlices) {
            terms.add("!" + CardLabels.MIG);
        }
        return "gpuNode(label: '" + String.join(" && ", terms) + "') { }";
    }

    private Map<String, List<String>> labelsByScale() {
        return CardLabels.of(cards.get(0)).stream()
                .sorted(LOWEST_FIRST)
                .collect(Collectors.groupingBy(
                        label -> STEP_OF_A_SCALE.matcher(label).matches() ? label.replaceAll("\\d", "") : "",
                        TreeMap::new,
                        Collectors.toList()));
    }
}
