package io.jenkins.plugins.gpuci.engine.lease;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Json;
import java.io.IOException;
import java.util.List;

/** Leases as JSON, to outlast a restart. No state is kept: each counts as in use until its block is found to be over. */
public final class LedgerFormat {
    private static final int VERSION = 2;

    private record LedgerJson(int format, List<Lease> leases) {}

    private LedgerFormat() {}

    public static String write(List<Lease> leases) throws IOException {
        JsonNode tree = Json.MAPPER.valueToTree(new LedgerJson(VERSION, leases));
        tree.path("leases").forEach(lease -> ((ObjectNode) lease).remove("state"));
        return Json.MAPPER.writeValueAsString(tree);
    }

    /** @param savedAt stands for the times that format 1 did not keep */
    public static List<Lease> read(String json, long savedAt) throws GpuCiException {
        try {
            JsonNode tree = Json.MAPPER.readTree(json);
            int format = tree.path("format").asInt();
            if (format < 1 || format > VERSION || !tree.path("leases").isArray()) {
                throw new GpuCiException("The saved leases are in no format up to " + VERSION);
            }
            for (JsonNode lease : tree.path("leases")) {
                if (!(lease instanceof ObjectNode fields)) {
                    throw new GpuCiException("The saved leases cannot be read: one is " + lease.getNodeType());
                }
                fields.put("state", LeaseState.IN_USE.name());
                if (format == 1) {
                    fields.put("asked", savedAt).put("began", savedAt);
                }
            }
            return Json.MAPPER.treeToValue(tree, LedgerJson.class).leases();
        } catch (JacksonException e) {
            throw new GpuCiException("The saved leases cannot be read: " + e.getOriginalMessage(), e);
        }
    }
}
