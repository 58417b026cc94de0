package io.jenkins.plugins.gpuci.engine.card.inventory;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.Objects;

/** What a probe found at some time, as JSON, to outlast a restart. */
public record SavedInventory(Inventory inventory, Instant time) {
    private static final int VERSION = 1;

    private record InventoryJson(int format, long epochMillis, Inventory inventory) {
        InventoryJson {
            Objects.requireNonNull(inventory, "it has no inventory");
        }
    }

    public String toJson() throws IOException {
        return Json.MAPPER.writeValueAsString(new InventoryJson(VERSION, time.toEpochMilli(), inventory));
    }

    public static SavedInventory fromJson(String json) throws GpuCiException {
        try {
            JsonNode tree = Json.MAPPER.readTree(json);
            if (tree.path("format").asInt() != VERSION) {
                throw new GpuCiException("The saved inventory is not in format " + VERSION);
            }
            InventoryJson stored = Json.MAPPER.treeToValue(tree, InventoryJson.class);
            return new SavedInventory(stored.inventory(), Instant.ofEpochMilli(stored.epochMillis()));
        } catch (JacksonException e) {
            throw new GpuCiException("The saved inventory cannot be read: " + e.getOriginalMessage(), e);
        }
    }
}
