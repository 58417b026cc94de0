package io.jenkins.plugins.gpuci.engine.cluster.slurm;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.cluster.NodeChoice;
import io.jenkins.plugins.gpuci.engine.cluster.NodeKind;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Slurm's nodes, joined with what an administrator says of their cards.
 *
 * @param declared by GRES type or feature. The empty name stands for cards that have neither.
 */
public record SlurmNodes(List<NodeGroup> groups, Map<String, Card> declared) {
    /** Those of some partitions, or with null of the default one. */
    public SlurmNodes in(String partitions) {
        return new SlurmNodes(
                groups.stream().filter(group -> group.isIn(partitions)).toList(), declared);
    }

    public List<NodeKind> kinds() {
        Map<NodeKind, Integer> nodes = new LinkedHashMap<>();
        for (NodeGroup group : groups) {
            group.cards().forEach((gres, count) -> nameOf(group, gres)
                    .ifPresent(name -> nodes.merge(
                            new NodeKind(name, declared.get(name), count, 0), group.nodes(), Integer::sum)));
        }
        return nodes.entrySet().stream()
                .map(each -> each.getKey().on(each.getValue()))
                .toList();
    }

    /** What an administrator would want to mend. */
    public List<String> problems() {
        Set<String> found = kinds().stream().map(NodeKind::name).collect(Collectors.toSet());
        Stream<String> unknown = groups.stream()
                .flatMap(group -> group.cards().keySet().stream()
                        .filter(gres -> nameOf(group, gres).isEmpty()))
                .distinct()
                .map(gres -> "Its cards " + (gres.isEmpty() ? "that have no type" : "of the type " + gres)
                        + " are not declared, and so are not used.");
        Stream<String> absent = declared.keySet().stream()
                .filter(name -> !found.contains(name))
                .map(name -> "No node of its partition has cards "
                        + (name.isEmpty() ? "without a type." : "of the type or feature " + name + "."));
        return groups.isEmpty()
                ? List.of("sinfo lists no node in its partition.")
                : Stream.concat(unknown, absent).toList();
    }

    /** Slurm accepts a longer time than a partition allows, and then never starts the job. */
    Duration allowed(Duration wanted) {
        return groups.stream()
                .map(NodeGroup::timeLimit)
                .filter(Objects::nonNull)
                .reduce(wanted, BinaryOperator.minBy(Comparator.naturalOrder()));
    }

    /**
     * The GRES to ask for. It can name only one type, so for several it names none, and the other nodes are left out.
     *
     * @param excluded gets the nodes to leave out
     */
    String gresFor(NodeChoice choice, List<String> excluded) {
        List<String> names = choice.names();
        Predicate<NodeGroup> hasOnlyThose = group -> group.cards().keySet().stream()
                .allMatch(gres -> nameOf(group, gres).filter(names::contains).isPresent());
        List<String> types = groups.stream()
                .flatMap(group -> group.cards().keySet().stream()
                        .filter(gres -> group.cards().get(gres) >= choice.cards())
                        .filter(gres ->
                                nameOf(group, gres).filter(names::contains).isPresent()))
                .distinct()
                .toList();
        boolean anyTypeWillDo = types.size() > 1
                && groups.stream()
                        .filter(hasOnlyThose)
                        .flatMap(group -> group.cards().values().stream())
                        .anyMatch(count -> count >= choice.cards());
        String type = anyTypeWillDo || types.isEmpty() ? "" : types.get(0);
        if (type.isEmpty()) {
            groups.stream()
                    .filter(hasOnlyThose.negate())
                    .map(NodeGroup::hosts)
                    .distinct()
                    .forEach(excluded::add);
        }
        return "gpu:" + (type.isEmpty() ? "" : type + ":") + choice.cards();
    }

    private Optional<String> nameOf(NodeGroup group, String gres) {
        return declared.keySet().stream()
                .filter(name -> group.isNamed(gres, name))
                .max(Comparator.comparingInt(String::length));
    }
}
