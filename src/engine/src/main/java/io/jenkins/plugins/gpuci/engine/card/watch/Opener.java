package io.jenkins.plugins.gpuci.engine.card.watch;

import io.jenkins.plugins.gpuci.engine.host.process.ProcFiles;
import java.util.List;
import java.util.Optional;

/**
 * A process that has a card open.
 *
 * @param marks of the leases around it
 * @param hidden whether it may be a lease's without showing that
 * @param firstListed by {@link System#nanoTime}
 */
record Opener(String name, List<String> marks, boolean hidden, long firstListed) {
    /** A lease's {@code docker run} starts a process that is not its descendant, and has none of its variables. */
    static Opener identify(long pid, boolean local, long time) {
        String name = ProcFiles.name(pid).orElse("a process") + " (pid " + pid + ")";
        Optional<List<String>> marks = local ? ProcFiles.marks(pid) : Optional.empty();
        boolean hidden = marks.isEmpty() || (marks.get().isEmpty() && !ProcFiles.sharesOurMounts(pid));
        return new Opener(name, marks.orElse(List.of()), hidden, time);
    }

    /** Whether that lease's cards are all that it may use. One inside it has cards of its own. */
    boolean isInnermostIn(String mark) {
        return !marks.isEmpty() && marks.get(marks.size() - 1).equals(mark);
    }
}
