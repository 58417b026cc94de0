package io.jenkins.plugins.gpuci.engine.lease.file;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A request that waits for cards while its caller holds others. Cards go by the names of their locks.
 *
 * @param candidates those that would suit it, in a list for each vendor
 */
record NestedWait(Set<String> holds, int count, List<List<String>> candidates) {

    /**
     * Tells other processes of this wait until the result is closed, or refuses it if it could never end. Both happen
     * in one step, so of two requests that would wait for each other only the later is refused.
     */
    Closeable announce(Path folder, Need need) throws IOException, InterruptedException {
        Files.createDirectories(folder);
        ExclusiveLock turn = ExclusiveLock.acquire(folder.resolve("all.lock"), () -> {});
        try (turn) {
            Notices notices = new Notices(folder, ".json.lock");
            List<NestedWait> others = new ArrayList<>();
            for (Path file : notices.standing()) {
                others.add(Json.MAPPER.readValue(file.toFile(), NestedWait.class));
            }
            if (!canEndAmong(others)) {
                throw new GpuCiException("Asked for " + need + " inside another lease, but the cards are held by a"
                        + " gpu-ci that waits for this one's; ask for all the cards at once");
            }
            return notices.post(this);
        }
    }

    /** A holder that waits for nothing ends in time, and so does any wait that such holders' cards would serve. */
    private boolean canEndAmong(List<NestedWait> others) {
        List<NestedWait> waiting = new ArrayList<>(others);
        waiting.add(this);
        boolean progress = true;
        while (progress) {
            Set<String> kept =
                    waiting.stream().flatMap(wait -> wait.holds.stream()).collect(Collectors.toSet());
            progress = waiting.removeIf(wait -> wait.isServedWithout(kept));
        }
        return !waiting.contains(this);
    }

    private boolean isServedWithout(Set<String> kept) {
        return candidates.stream()
                .anyMatch(cards ->
                        cards.stream().filter(card -> !kept.contains(card)).count() >= count);
    }
}
