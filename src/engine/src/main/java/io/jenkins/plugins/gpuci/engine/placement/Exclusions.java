package io.jenkins.plugins.gpuci.engine.placement;

import io.jenkins.plugins.gpuci.engine.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.label.LabelExpression;
import java.util.List;
import java.util.function.Predicate;

/** Keeps a build from the agents that labels alone cannot tell from the right ones. */
final class Exclusions {
    private Exclusions() {}

    /** The expression, less each agent that matches it and is known not to do. */
    static LabelExpression from(LabelExpression agents, List<Agent> fleet, Predicate<Agent> unsuitable) {
        return Terms.and(
                agents,
                Terms.all(fleet.stream()
                        .filter(agent -> agents.matches(agent.labels()::contains) && unsuitable.test(agent))
                        .filter(agent -> namesItAlone(agent, fleet))
                        .map(agent -> Terms.has(agent.name()).negated())));
    }

    /** Leaving out an agent that is named {@code nvidia} would leave out every other. */
    private static boolean namesItAlone(Agent agent, List<Agent> fleet) {
        return !CardLabels.isReserved(agent.name())
                && fleet.stream()
                                .filter(each -> each.labels().contains(agent.name()))
                                .count()
                        <= 1;
    }
}
