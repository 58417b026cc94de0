package io.jenkins.plugins.gpuci.engine.cell.placement;

import io.jenkins.plugins.gpuci.engine.card.architecture.Target;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A build that leases no card. It must keep off the agents that are reserved for builds that ask for them. */
record CardlessDemand(Optional<Workload> workload, Optional<LabelExpression> label) implements Demand {
    /** No toolchain here has a release for macOS. */
    private static final LabelExpression NO_MAC = Terms.has("os-macos").negated();

    @Override
    public Placement among(List<Agent> fleet, Predicate<String> cloudOffers) {
        // With no label at all, Jenkins itself keeps off exclusive agents and templates, those yet to come too.
        boolean anyOrdinary = label.isEmpty() && fleet.stream().allMatch(agent -> agent.exclusive() || suits(agent));
        String agents = wanted().filter(expression -> !anyOrdinary)
                .map(expression ->
                        Exclusions.from(expression, fleet, this::isReserved).toString())
                .orElse("");
        boolean possible = fleet.stream().anyMatch(this::suits) || cloudOffers.test(agents);
        return placement(agents, possible, "No agent is " + this);
    }

    @Override
    public Placement on(Agent agent) {
        return placement(Terms.has(agent.name()).toString(), suits(agent), agent.name() + " is not " + this);
    }

    @Override
    public String toString() {
        return "open to a build"
                + wanted().map(expression -> " that asks for '" + expression + "'")
                        .orElse("");
    }

    private Placement placement(String agents, boolean possible, String obstacle) {
        List<String> architectures = workload.stream()
                .flatMap(each -> each.targets().stream())
                .map(Target::toString)
                .toList();
        String version = workload.map(each -> each.version().toString()).orElse(null);
        return new Placement(agents, "", 0, version, architectures, possible ? null : obstacle + ".");
    }

    private Optional<LabelExpression> wanted() {
        return Terms.all(Stream.concat(label.stream(), workload.stream().map(each -> NO_MAC)));
    }

    private boolean suits(Agent agent) {
        return wanted().stream().allMatch(expression -> expression.matches(agent.labels()::contains))
                && !isReserved(agent);
    }

    private boolean isReserved(Agent agent) {
        return agent.exclusive()
                && label.stream().flatMap(LabelExpression::named).noneMatch(agent.labels()::contains);
    }
}
