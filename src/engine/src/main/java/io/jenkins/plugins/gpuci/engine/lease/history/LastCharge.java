package io.jenkins.plugins.gpuci.engine.lease.history;

import com.fasterxml.jackson.databind.JsonNode;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseState;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * When the running leases were last charged, so that a restart takes each up where it was left.
 *
 * @param running their ids
 */
public record LastCharge(int format, long time, Set<String> running) {
    private static final int VERSION = 1;

    public LastCharge {
        running = Set.copyOf(running);
    }

    public static LastCharge of(List<Lease> leases, long time) {
        return new LastCharge(
                VERSION,
                time,
                leases.stream()
                        .filter(lease -> lease.state() == LeaseState.IN_USE)
                        .map(Lease::id)
                        .collect(Collectors.toSet()));
    }

    public static LastCharge parse(String json) throws IOException {
        JsonNode tree = Json.MAPPER.readTree(json);
        if (tree.path("format").asInt() != VERSION) {
            throw new GpuCiException("This is not a last charge in format " + VERSION);
        }
        return Json.MAPPER.treeToValue(tree, LastCharge.class);
    }

    public String toJson() throws IOException {
        return Json.MAPPER.writeValueAsString(this);
    }

    /** An older lease that was not running had ended, and was saved only because its cards were still to be cleaned. */
    public long unchargedSince(Lease lease, long now) {
        long since = running.contains(lease.id()) || lease.began() >= time ? Math.max(lease.began(), time) : now;
        return Math.min(since, now);
    }
}
