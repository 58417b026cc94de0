package io.jenkins.plugins.gpuci.engine.cell.placement;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which cards a build lacks, in the words that it asked in, and which there are. */
record Shortage(CardDemand demand) {
    private static final int AGENTS_SHOWN = 5;

    String among(List<Agent> fleet) {
        List<Agent> withCards = fleet.stream()
                .filter(agent -> cards(agent).findAny().isPresent())
                .toList();
        return "No agent has " + wanted() + "."
                + withCards.stream()
                        .limit(AGENTS_SHOWN)
                        .map(agent -> " " + agent.name() + " has " + summary(agent) + ".")
                        .collect(Collectors.joining())
                + (withCards.size() > AGENTS_SHOWN ? " The GPUs page has the other agents." : "")
                + unmet(withCards);
    }

    String on(Agent agent) {
        return "This build needs " + wanted() + ", and " + agent.name() + " has " + summary(agent) + "."
                + unmet(List.of(agent));
    }

    private String unmet(List<Agent> agents) {
        List<Card> cards = agents.stream().flatMap(Shortage::cards).toList();
        return demand.workload()
                .flatMap(workload -> new CardTerms(workload).leastUnmetBy(cards))
                .map(" "::concat)
                .orElse("");
    }

    private String wanted() {
        int count = demand.broad().count();
        return count
                + (count == 1 ? " card" : " cards")
                + demand.label().map(label -> " matching '" + label + "'").orElse("")
                + demand.workload().map(workload -> " that can run " + workload).orElse("");
    }

    private static String summary(Agent agent) {
        Map<String, Long> kinds =
                cards(agent).collect(Collectors.groupingBy(Shortage::describe, TreeMap::new, Collectors.counting()));
        return kinds.isEmpty()
                ? "no cards"
                : kinds.entrySet().stream()
                        .map(kind -> kind.getValue() + " x " + kind.getKey())
                        .collect(Collectors.joining(", "));
    }

    private static String describe(Card card) {
        return card.displayName() + " (" + (card.arch() == null ? "unknown architecture" : card.arch())
                + (card.driverVersion() == null ? "" : ", driver " + card.driverVersion()) + ")";
    }

    private static Stream<Card> cards(Agent agent) {
        return agent.machine().stream().flatMap(machine -> machine.cards().stream());
    }
}
