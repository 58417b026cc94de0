package io.jenkins.plugins.gpuci.engine.lease;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.util.List;

/** Leases as JSON, to outlast a restart. */
public final class LedgerFormat {
    private static final int VERSION = 1;
    private static final ObjectMapper JSON = new ObjectMapper();

    private record Stored(int format, List<Lease> leases) {}

    private LedgerFormat() {}

    public static String write(List<Lease> leases) throws IOException {
        return JSON.writeValueAsString(new Stored(VERSION, leases));
    }

    public static List<Lease> read(String json) throws GpuCiException {
        try {
            JsonNode tree = JSON.readTree(json);
            if (tree.path("format").asInt() != VERSION || !tree.path("leases").isArray()) {
                throw new GpuCiException("The saved leases are not in format " + VERSION);
            }
            return JSON.treeToValue(tree, Stored.class).leases();
        } catch (JacksonException e) {
            throw new GpuCiException("The saved leases cannot be read: " + e.getOriginalMessage(), e);
        }
    }
}
