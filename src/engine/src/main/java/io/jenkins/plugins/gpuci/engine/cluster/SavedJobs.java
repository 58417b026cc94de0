package io.jenkins.plugins.gpuci.engine.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Json;
import java.io.IOException;
import java.util.List;

/** Allocations as JSON, to outlast a restart. */
public record SavedJobs(int format, List<ClusterJob.SavedJob> jobs) {
    private static final int VERSION = 1;

    public SavedJobs {
        jobs = List.copyOf(jobs);
    }

    public static String write(List<ClusterJob.SavedJob> jobs) throws IOException {
        return Json.MAPPER.writeValueAsString(new SavedJobs(VERSION, jobs));
    }

    public static List<ClusterJob.SavedJob> read(String json) throws IOException {
        JsonNode tree = Json.MAPPER.readTree(json);
        if (tree.path("format").asInt() != VERSION) {
            throw new GpuCiException("The saved allocations are not in format " + VERSION);
        }
        return Json.MAPPER.treeToValue(tree, SavedJobs.class).jobs();
    }
}
