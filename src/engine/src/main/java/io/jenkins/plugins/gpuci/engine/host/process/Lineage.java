package io.jenkins.plugins.gpuci.engine.host.process;

import io.jenkins.plugins.gpuci.engine.host.process.ProcessTable.Row;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows a process table from some processes down to all that stem from them, less those that Jenkins spares. */
final class Lineage {
    private static final String SERVER_COOKIE = "JENKINS_SERVER_COOKIE";

    private Lineage() {}

    static Set<Long> from(Predicate<Row> isRoot, List<Row> table, boolean wrappers) {
        long self = ProcessHandle.current().pid();
        Map<Long, List<Row>> children = table.stream().collect(Collectors.groupingBy(Row::parentPid));
        Deque<Row> open = table.stream().filter(isRoot).collect(Collectors.toCollection(ArrayDeque::new));
        Set<Long> visited = new HashSet<>(Set.of(self));
        Set<Long> found = new TreeSet<>();
        while (!open.isEmpty()) {
            Row process = open.remove();
            if (visited.add(process.pid()) && !asksToLive(process)) {
                open.addAll(children.getOrDefault(process.pid(), List.of()));
                if (wrappers || !isDurableTaskWrapper(process)) {
                    found.add(process.pid());
                }
            }
        }
        return found;
    }

    private static boolean asksToLive(Row process) {
        return Stream.of("JENKINS_NODE_COOKIE", "BUILD_ID", SERVER_COOKIE)
                .map(process.environment()::get)
                .anyMatch("dontKillMe"::equalsIgnoreCase);
    }

    /** It writes down a script's exit status, and lingers for 3 s after every {@code sh}. The script is its child. */
    private static boolean isDurableTaskWrapper(Row process) {
        return "please-do-not-kill-me".equals(process.environment().get(SERVER_COOKIE));
    }
}
