package io.jenkins.plugins.gpuci.engine.lease.history;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sums as JSON. */
final class SumsFormat {
    private static final int VERSION = 1;
    private static final ObjectMapper JSON =
            new ObjectMapper().setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));

    private record SumsJson(
            int format,
            Map<String, Long> available,
            Map<String, CardTime> models,
            Map<String, CardTime> projects,
            List<StoredWaits> waits) {}

    private record StoredWaits(RequestedCards ask, long worst, Map<Integer, Long> classes, Set<String> jobs) {}

    private SumsFormat() {}

    static byte[] write(Sums sums) throws IOException {
        List<StoredWaits> waits = new ArrayList<>();
        sums.waits().forEach((ask, each) -> waits.add(new StoredWaits(ask, each.worstMillis, each.classes, each.jobs)));
        return JSON.writeValueAsBytes(new SumsJson(VERSION, sums.available(), sums.models(), sums.projects(), waits));
    }

    static Sums read(Path file) throws IOException {
        JsonNode tree = JSON.readTree(file.toFile());
        if (tree.path("format").asInt() != VERSION) {
            throw new GpuCiException("This is not usage in format " + VERSION);
        }
        SumsJson stored = JSON.treeToValue(tree, SumsJson.class);
        Sums sums = new Sums(stored.available(), stored.models(), stored.projects(), new HashMap<>());
        for (StoredWaits each : stored.waits()) {
            Waits waits = new Waits();
            waits.worstMillis = each.worst();
            waits.classes.putAll(each.classes());
            waits.jobs.addAll(each.jobs());
            sums.waits().put(each.ask(), waits);
        }
        return sums;
    }
}
