package io.jenkins.plugins.gpuci.engine.cell.placement;

import java.util.List;
import java.util.function.Predicate;

/** What a build needs of its agent. */
public sealed interface Demand permits CardDemand, CardlessDemand {
    /**
     * Its agents are never a list of names, so one that connects later can take the build.
     *
     * @param cloudOffers whether a cloud can start an agent that matches an expression
     */
    Placement among(List<Agent> fleet, Predicate<String> cloudOffers);

    /**
     * For a build that compiles before it knows where its tests will run: what to compile for every card that the fleet
     * could give, and which cards can then run it. Its obstacle is that nothing says what to compile for.
     */
    default Placement aheadOf(List<Agent> fleet, Predicate<String> cloudOffers) {
        return among(fleet, cloudOffers).withoutObstacle();
    }

    /** For a build that has its agent: that agent's cards, and what to compile for them. */
    Placement on(Agent agent);
}
