package io.jenkins.plugins.gpuci.engine.cell.placement;

import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Keeps a build from the agents that labels alone cannot tell from the right ones. */
final class Exclusions {
    private Exclusions() {}

    /** The expression, less each agent that matches it and is known not to do. */
    static LabelExpression from(LabelExpression agents, List<Agent> fleet, Predicate<Agent> unsuitable) {
        Map<String, Long> holders = fleet.stream()
                .flatMap(agent -> agent.labels().stream())
                .collect(Collectors.groupingBy(label -> label, Collectors.counting()));
        return Terms.and(
                agents,
                Terms.all(fleet.stream()
                        .filter(agent -> agents.matches(agent.labels()::contains) && unsuitable.test(agent))
                        .map(Agent::name)
                        // Leaving out an agent that is named nvidia would leave out every other.
                        .filter(name -> !CardLabels.isReserved(name) && holders.getOrDefault(name, 0L) <= 1)
                        .map(name -> Terms.has(name).negated())));
    }
}
