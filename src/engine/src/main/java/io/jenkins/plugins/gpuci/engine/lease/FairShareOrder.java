package io.jenkins.plugins.gpuci.engine.lease;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Whose turn it is: the highest priority, then the project that holds the fewest cards, then the longest waiter. A
 * request that has begun to keep cards stays first in its priority, or its project's other builds could starve it.
 */
final class FairShareOrder {
    private static final Comparator<Waiter> WITHIN_A_PROJECT =
            Comparator.comparing((Waiter waiter) -> !waiter.keepsCards).thenComparing(Waiter.LONGEST_FIRST);

    private record Next(Waiter waiter, int held, String project, Iterator<Waiter> rest) {}

    private static final Comparator<Next> AMONG_PROJECTS = Comparator.comparing(
                    (Next next) -> !next.waiter().keepsCards)
            .thenComparingInt(Next::held)
            .thenComparing(Next::waiter, Waiter.LONGEST_FIRST);

    private final SortedMap<Integer, Map<String, Set<Waiter>>> byPriority = new TreeMap<>(Comparator.reverseOrder());

    void add(Waiter waiter) {
        byPriority
                .computeIfAbsent(waiter.priority, priority -> new HashMap<>())
                .computeIfAbsent(waiter.project(), project -> new TreeSet<>(WITHIN_A_PROJECT))
                .add(waiter);
    }

    void remove(Waiter waiter) {
        byPriority.computeIfPresent(waiter.priority, (priority, byProject) -> {
            byProject.computeIfPresent(
                    waiter.project(),
                    (project, waiters) -> waiters.remove(waiter) && waiters.isEmpty() ? null : waiters);
            return byProject.isEmpty() ? null : byProject;
        });
    }

    /** The highest first. */
    Stream<Waiter> above(int priority) {
        return byPriority.headMap(priority).values().stream()
                .flatMap(byProject -> byProject.values().stream())
                .flatMap(Set::stream);
    }

    /**
     * @param cardsHeld by a project, which may grow with each turn
     * @param turn says whether to go on
     */
    void visit(ToIntFunction<String> cardsHeld, Predicate<Waiter> turn) {
        for (Map<String, Set<Waiter>> byProject : byPriority.values()) {
            Queue<Next> heads = new PriorityQueue<>(AMONG_PROJECTS);
            byProject.forEach((project, waiters) -> heads.add(next(project, waiters.iterator(), cardsHeld)));
            for (Next head = heads.poll(); head != null; head = heads.poll()) {
                if (!turn.test(head.waiter())) {
                    return;
                }
                if (head.rest().hasNext()) {
                    heads.add(next(head.project(), head.rest(), cardsHeld));
                }
            }
        }
    }

    private static Next next(String project, Iterator<Waiter> waiters, ToIntFunction<String> cardsHeld) {
        return new Next(waiters.next(), cardsHeld.applyAsInt(project), project, waiters);
    }
}
