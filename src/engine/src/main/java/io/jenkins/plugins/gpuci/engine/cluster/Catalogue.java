package io.jenkins.plugins.gpuci.engine.cluster;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import io.jenkins.plugins.gpuci.engine.cell.placement.Agent;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The agents that a cluster could start. No expression is translated: each kind of node gets the labels that its agent would
 * have, and those that match are asked for.
 */
public final class Catalogue {
    private static final int CACHE_LIMIT = 1024;

    private record Question(String agents, Need need) {}

    private final String cluster;
    private final Set<String> ownLabels;
    private final List<NodeKind> kinds;
    private final Map<Question, Optional<NodeChoice>> answers = new ConcurrentHashMap<>();

    /** @param ownLabels those that every agent of the cluster is given, and {@code opencl-gpu} if its cards have that */
    public Catalogue(String cluster, Set<String> ownLabels, List<NodeKind> withCards) {
        this.cluster = cluster;
        this.ownLabels = Set.copyOf(ownLabels);
        this.kinds = List.copyOf(withCards);
    }

    public List<NodeKind> kinds() {
        return kinds;
    }

    /**
     * The fewest cards that will do. That may be more than are to be leased, since a label such as {@code nvidia} asks for a
     * card by itself.
     *
     * @param agents the expression that the agent must match, or null
     */
    public Optional<NodeChoice> select(String agents, Need need) {
        if (answers.size() > CACHE_LIMIT) {
            answers.clear();
        }
        return answers.computeIfAbsent(new Question(agents, need), this::answer);
    }

    /** Whether an expression asks for this cluster, by its name or one of its own labels. */
    public boolean isNamedBy(String agents) {
        return parse(agents).stream().flatMap(LabelExpression::named).anyMatch(ownLabels::contains);
    }

    /** Whether an expression could match one of its agents, whatever cards those turn out to have. */
    public boolean mightMatch(String agents) {
        return parse(agents).flatMap(LabelExpression::forNode).stream()
                .allMatch(wanted -> wanted.matches(label -> ownLabels.contains(label)
                        || CardLabels.isPossible(label)
                        || label.matches("os-linux|gpus-\\d+-or-more")));
    }

    /** What to say of an agent's cards if their target is that of no kind that was asked for. */
    public Optional<String> surpriseAmong(List<Card> found, List<String> asked) {
        List<String> targets = kinds.stream()
                .filter(kind -> asked.contains(kind.name()))
                .map(kind -> kind.card().arch())
                .toList();
        return found.stream()
                .filter(card -> !targets.isEmpty() && card.arch() != null && !targets.contains(card.arch()))
                .findFirst()
                .map(card -> "WARNING: " + cluster + " gave " + card.displayName() + " (" + card.arch()
                        + "), which is not what its settings declare. It will do for this build.");
    }

    /** A full node of each kind, and one with no card. Each has its name among its labels, so that it can be left out. */
    public List<Agent> examples() {
        Map<String, NodeKind> largest = new LinkedHashMap<>();
        Stream.concat(kinds.stream(), Stream.of(NodeKind.CARDLESS))
                .forEach(kind -> largest.merge(
                        kind.name(), kind, BinaryOperator.maxBy(Comparator.comparingInt(NodeKind::perNode))));
        return largest.values().stream()
                .map(kind -> agent(kind, kind.perNode()))
                .toList();
    }

    private Optional<NodeChoice> answer(Question question) {
        Optional<LabelExpression> expression = parse(question.agents());
        if (question.agents() != null && expression.isEmpty()) {
            return Optional.empty();
        }
        Need need = question.need();
        int most = kinds.stream().mapToInt(NodeKind::perNode).max().orElse(0);
        for (int cards = need.count(); cards <= most; cards++) {
            int count = cards;
            List<NodeKind> suitable = (count == 0 ? List.of(NodeKind.CARDLESS) : kinds)
                    .stream()
                            .filter(kind -> kind.perNode() >= count && serves(agent(kind, count), expression, need))
                            .toList();
            if (!suitable.isEmpty()) {
                return Optional.of(new NodeChoice(count, suitable));
            }
        }
        return Optional.empty();
    }

    private static boolean serves(Agent agent, Optional<LabelExpression> expression, Need need) {
        return expression.stream().allMatch(wanted -> wanted.matches(agent.labels()::contains))
                && (need.count() == 0 || agent.machine().orElseThrow().couldMeet(need));
    }

    private Agent agent(NodeKind kind, int count) {
        String name = cluster + ":" + kind.name();
        boolean openCl = ownLabels.contains(Trait.OPENCL.label());
        List<Card> cards = kind.cards(count).stream()
                .map(card -> openCl ? card.with(Trait.OPENCL) : card)
                .toList();
        Set<String> labels =
                new Inventory(Os.LINUX, new Detection(cards, List.of()), openCl && count > 0, List.of()).labels();
        ownLabels.stream().filter(label -> !CardLabels.isReserved(label)).forEach(labels::add);
        labels.add(name);
        return new Agent(name, labels, false, Optional.of(new Machine(name, cards, labels, 1)));
    }

    private static Optional<LabelExpression> parse(String agents) {
        try {
            return agents == null ? Optional.empty() : Optional.of(LabelExpression.parse(agents));
        } catch (GpuCiException onlyANodesName) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return cluster + " has "
                + (kinds.isEmpty()
                        ? "no cards"
                        : kinds.stream()
                                .map(kind -> "up to " + kind.perNode() + " x "
                                        + kind.card().displayName())
                                .distinct()
                                .collect(Collectors.joining(", ")));
    }
}
