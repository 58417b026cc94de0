package io.jenkins.plugins.gpuci.engine.cell.cache;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Ends a block's use of the compiler cache: logs what it gained, and removes its settings, with any password. */
public final class CloseCaches {
    private CloseCaches() {}

    /** Answers with the lines for the log. It is safe to repeat. */
    public static List<String> in(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return new ArrayList<>();
        }
        Map<String, Long> outcomes = SystemFiles.lines(folder.resolve("outcomes")).stream()
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        boolean failedReads = Files.exists(folder.resolve("failed-reads"));
        boolean failedWrites = Files.exists(folder.resolve("failed-writes"));
        Folders.delete(folder);

        long remote = outcomes.getOrDefault("remote", 0L);
        long hits = outcomes.getOrDefault("local", 0L) + remote;
        long misses = outcomes.getOrDefault("miss", 0L);
        long uncached = outcomes.getOrDefault("uncached", 0L);
        List<String> lines = new ArrayList<>();
        if (outcomes.isEmpty()) {
            lines.add("Compiler cache: nothing was compiled through it.");
        } else {
            lines.add("Compiler cache: " + hits + (hits == 1 ? " hit" : " hits")
                    + (remote == 0 ? "" : " (" + remote + " from the remote storage)")
                    + ", " + misses + (misses == 1 ? " miss" : " misses")
                    + (uncached == 0 ? "" : ", " + uncached + " not cacheable") + ".");
        }
        if (failedReads) {
            lines.add("The remote storage could not always be read. Check its address, its credentials and its speed.");
        } else if (failedWrites) {
            lines.add(
                    "The remote storage could not always be written. Check its credentials, its free space and its speed.");
        }
        return lines;
    }
}
