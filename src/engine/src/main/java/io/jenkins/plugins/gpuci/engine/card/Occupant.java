package io.jenkins.plugins.gpuci.engine.card;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import io.jenkins.plugins.gpuci.engine.host.process.ProcFiles;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/**
 * A process that holds some of a card's memory.
 *
 * @param name null if unknown
 * @param memoryMiB null if the driver does not say, as on Windows
 * @param marks of the leases around it; null if its variables are hidden, as another user's or container's are
 */
public record Occupant(long pid, String name, Integer memoryMiB, List<String> marks) implements Serializable {
    public Occupant {
        name = ReportLimits.text(name);
        memoryMiB = memoryMiB == null || memoryMiB < 0 ? null : memoryMiB;
        marks = marks == null
                ? null
                : ReportLimits.list(marks).stream().map(ReportLimits::text).toList();
    }

    /** @param program as {@code nvidia-smi} gives it: a path, or words in brackets for a process that it cannot see */
    public static Occupant running(long pid, String program, Integer memoryMiB) {
        String name = program.startsWith("[") || program.isBlank() ? null : program.replaceFirst(".*[/\\\\]", "");
        return new Occupant(pid, name, memoryMiB, ProcFiles.marks(pid).orElse(null));
    }

    boolean isKnownToBeOutside(Collection<String> leaseMarks) {
        return marks != null && Collections.disjoint(marks, leaseMarks);
    }

    public int knownMiB() {
        return memoryMiB == null ? 0 : memoryMiB;
    }

    /** As in {@code python (pid 4242)}. */
    String displayName() {
        return (name == null ? "a process" : name) + " (pid " + pid + ")";
    }
}
