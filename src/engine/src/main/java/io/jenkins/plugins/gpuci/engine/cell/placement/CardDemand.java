package io.jenkins.plugins.gpuci.engine.cell.placement;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.architecture.CudaTarget;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A build whose tests lease cards.
 *
 * @param broad what labels can say of those cards; which of them run the workload is decided card by card
 */
record CardDemand(Optional<Workload> workload, Optional<LabelExpression> label, Need broad) implements Demand {
    static CardDemand of(Optional<Workload> workload, Optional<LabelExpression> label, int count)
            throws GpuCiException {
        if (workload.isPresent()) {
            workload.get().requireRunnable();
        }
        LabelExpression cards =
                workload.map(each -> new CardTerms(each).broad()).orElse(Terms.has(Need.ANY_CARD));
        LabelExpression whole =
                label.map(own -> Terms.and(own, Optional.of(cards))).orElse(cards);
        return new CardDemand(workload, label, Need.of(whole.toString(), count));
    }

    @Override
    public Placement among(List<Agent> fleet, Predicate<String> cloudOffers) {
        LabelExpression labelled = forQueue(fleet, cloudOffers);
        // One that was never probed, and has the labels by hand, is given its chance.
        Predicate<Agent> unsuitable = agent -> agent.machine().isPresent() && !suits(agent);
        boolean possible = cloudOffers.test(labelled.toString())
                || fleet.stream()
                        .anyMatch(agent -> agent.machine().isPresent()
                                ? suits(agent)
                                : labelled.matches(agent.labels()::contains));
        return placement(
                Exclusions.from(labelled, fleet, unsuitable),
                broad.label(),
                List.of(),
                architectures(List.of()),
                possible ? null : new Shortage(this).among(fleet));
    }

    @Override
    public Placement aheadOf(List<Agent> fleet, Predicate<String> cloudOffers) {
        Placement anywhere = among(fleet, cloudOffers);
        if (workload.isEmpty()) {
            return anywhere.withoutObstacle();
        }
        CardTerms terms = new CardTerms(workload.get());
        List<Card> present = suitable(fleet.stream()
                .filter(this::suits)
                .flatMap(agent -> matching(agent.machine().orElseThrow()).stream())
                .toList());
        Predicate<LabelExpression> offered =
                cards -> cloudOffers.test(cards.forNode().orElseThrow().toString());
        List<String> runnable = terms.runnable(archs(present.stream()));
        List<String> givable = Stream.concat(
                        archs(present.stream()), runnable.stream().filter(arch -> offered.test(ofArchs(List.of(arch)))))
                .distinct()
                .toList();

        boolean followsCards = workload.get().followsCards();
        LabelExpression cards = ofArchs(followsCards ? givable : runnable);
        // A template need not say which architecture it has.
        if (!followsCards && offered.test(broad.label()) && !offered.test(cards)) {
            cards = Terms.and(broad.label(), terms.notOnlyWrongCards(Stream.empty()));
        }
        // Only the agents' expression names agents, since it alone may be of any length.
        return placement(
                Exclusions.from(
                        cards.forNode().orElseThrow(),
                        fleet,
                        agent -> agent.machine().isPresent() && !suits(agent)),
                cards,
                present,
                spelt(givable.stream()),
                followsCards && givable.isEmpty()
                        ? new Shortage(this).among(fleet) + " Name the architectures to compile for."
                        : null);
    }

    /** @param served the cards that the release must do for */
    private Placement placement(
            LabelExpression agents,
            LabelExpression cards,
            List<Card> served,
            List<String> architectures,
            String obstacle) {
        String version = workload.map(each -> each.versionFor(served)).orElse(null);
        return new Placement(agents.toString(), cards.toString(), broad.count(), version, architectures, obstacle);
    }

    private LabelExpression ofArchs(List<String> archs) {
        return Terms.and(broad.label(), Terms.anyOf(archs.stream()));
    }

    @Override
    public Placement on(Agent agent) {
        List<Card> matching = agent.machine().map(this::matching).orElse(List.of());
        List<Card> suitable = suitable(matching);
        Optional<LabelExpression> others =
                Terms.anyOf(archs(matching.stream().filter(card -> !suitable.contains(card))));
        return placement(
                Terms.has(agent.name()),
                Terms.and(broad.label(), others.map(LabelExpression::negated)),
                suitable,
                architectures(suitable),
                suits(agent) ? null : new Shortage(this).on(agent));
    }

    private LabelExpression forQueue(List<Agent> fleet, Predicate<String> cloudOffers) {
        LabelExpression agents = broad.label().forNode().orElseThrow();
        if (cloudOffers.test(agents.toString())) {
            Stream<Card> seen =
                    fleet.stream().flatMap(agent -> agent.machine().stream()).flatMap(each -> matching(each).stream());
            agents = Terms.and(agents, workload.flatMap(each -> new CardTerms(each).notOnlyWrongCards(archs(seen))));
        }
        LabelExpression counted = Terms.and(
                agents,
                Terms.anyOf(IntStream.of(8, 4, 2)
                        .filter(threshold -> threshold <= broad.count())
                        .limit(1)
                        .mapToObj(threshold -> "gpus-" + threshold + "-or-more")));
        // A template need not say how many cards it has.
        return cloudOffers.test(agents.toString()) && !cloudOffers.test(counted.toString()) ? agents : counted;
    }

    private boolean suits(Agent agent) {
        return agent.machine()
                .filter(machine -> !machine.choose(broad, suitable(matching(machine))::contains)
                        .isEmpty())
                .isPresent();
    }

    private List<Card> matching(Machine machine) {
        Need one = new Need(broad.label(), 1);
        return machine.cards().stream()
                .filter(card -> !machine.choose(one, card::equals).isEmpty())
                .toList();
    }

    /** A floating version may have no one release for all of the cards, and then takes the one that serves most. */
    private List<Card> suitable(List<Card> cards) {
        return workload.map(each -> each.releases().stream()
                        .map(release -> cards.stream()
                                .filter(card -> each.runsOn(card, release))
                                .toList())
                        .max(Comparator.comparingInt(List::size))
                        .orElseThrow())
                .orElse(cards);
    }

    /** The lease comes after the build, so the build is for every card that the lease could give. */
    private List<String> architectures(List<Card> suitable) {
        return spelt(archs(suitable.stream()));
    }

    private List<String> spelt(Stream<String> archs) {
        List<String> ofCards = archs.map(arch ->
                        CudaTarget.capabilityOf(arch).map(String::valueOf).orElse(arch))
                .toList();
        return workload.map(each -> each.architectures(ofCards)).orElse(List.of());
    }

    private static Stream<String> archs(Stream<Card> cards) {
        return cards.map(Card::arch).filter(Objects::nonNull).distinct();
    }
}
