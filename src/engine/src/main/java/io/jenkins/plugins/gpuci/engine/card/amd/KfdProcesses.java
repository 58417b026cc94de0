package io.jenkins.plugins.gpuci.engine.card.amd;

import io.jenkins.plugins.gpuci.engine.card.spi.ProcessListing;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The compute processes that the kernel's KFD lists, and the cards that it knows by a number of its own. */
record KfdProcesses(Host host) {
    private static final String KFD = "/sys/class/kfd/kfd";

    /** The kernel gives the machine's own pid namespace this fixed number. */
    private static final String FIRST_PID_NAMESPACE = "pid:[4026531836]";

    private static final long INTERVAL_MILLIS = 10;

    /** Each card's number, by the minor number of its render node. */
    Map<String, String> gpuIds() {
        Map<String, String> ids = new HashMap<>();
        for (Path node : numbered(host.path(KFD + "/topology/nodes"))) {
            SystemFiles.lines(node.resolve("properties")).stream()
                    .filter(line -> line.matches("drm_render_minor [1-9]\\d*"))
                    .forEach(line -> SystemFiles.firstLine(node.resolve("gpu_id"))
                            .ifPresent(id -> ids.put(line.split(" ")[1], id)));
        }
        return ids;
    }

    /** A folder for each process, named after its pid. */
    List<Path> folders() {
        return numbered(host.path(KFD + "/proc"));
    }

    static long pidOf(Path folder) {
        return Long.parseLong(Folders.name(folder));
    }

    /** KFD gives the machine's pids, which in a container belong to other processes or to none. */
    boolean pidsAreLocal() {
        try {
            return FIRST_PID_NAMESPACE.equals(
                    Files.readSymbolicLink(host.path("/proc/self/ns/pid")).toString());
        } catch (IOException noNamespaces) {
            return true;
        }
    }

    /** A process has files for every card, and a queue only on one that it gives work. */
    void list(Predicate<ProcessListing> sink) throws InterruptedException {
        Map<String, String> gpuIds = gpuIds();
        boolean local = pidsAreLocal();
        while (!gpuIds.isEmpty() && Files.isDirectory(host.path(KFD + "/proc"))) {
            Map<String, Set<Long>> pids = new HashMap<>();
            boolean whole = true;
            for (Path process : folders()) {
                // Older kernels list no queues.
                whole &= Files.isDirectory(process.resolve("queues")) || !Files.isDirectory(process);
                numbered(process.resolve("queues")).stream()
                        .flatMap(queue -> SystemFiles.firstLine(queue.resolve("gpuid")).stream())
                        .forEach(id ->
                                pids.computeIfAbsent(id, key -> new TreeSet<>()).add(pidOf(process)));
            }
            for (Map.Entry<String, String> card : gpuIds.entrySet()) {
                List<Long> own = List.copyOf(pids.getOrDefault(card.getValue(), Set.of()));
                if (!sink.test(new ProcessListing(AmdCounters.RENDER_NODE + card.getKey(), own, whole, local))) {
                    return;
                }
            }
            Thread.sleep(INTERVAL_MILLIS);
        }
    }

    private static List<Path> numbered(Path folder) {
        return Folders.list(folder).stream()
                .filter(entry -> Folders.name(entry).matches("\\d{1,10}"))
                .toList();
    }
}
