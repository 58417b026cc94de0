package io.jenkins.plugins.gpuci.plugin.clusters;

import io.jenkins.plugins.gpuci.engine.cluster.ClusterJob;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.NodeKind;
import io.jenkins.plugins.gpuci.engine.lease.Allocation;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.Comparator;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A cluster at one moment, for pages. */
@Restricted(NoExternalUse.class)
public record ClusterReport(
        String name, String scheduler, List<NodeKind> kinds, List<String> problems, List<JobReport> jobs) {
    /** @param reason the cluster's own, or empty */
    public record JobReport(
            Allocation allocation, String title, String state, String reason, String node, long asked) {}

    static ClusterReport of(ClusterDesk desk) {
        return new ClusterReport(
                desk.name(),
                desk.cluster().getDescriptor().getDisplayName(),
                desk.isSurveyed() ? desk.catalogue().kinds() : List.of(),
                desk.problems(),
                desk.jobs.values().stream()
                        .flatMap(job -> Leases.view().allocationOn(job.agent()).stream()
                                .map(allocation -> new JobReport(
                                        allocation,
                                        desk.title(job),
                                        stateOf(job),
                                        job.status()
                                                .filter(any -> job.isPending())
                                                .map(JobStatus::reason)
                                                .orElse(""),
                                        job.status().map(JobStatus::node).orElse(""),
                                        job.identity.asked())))
                        .sorted(Comparator.comparingLong(JobReport::asked))
                        .toList());
    }

    private static String stateOf(ClusterJob job) {
        if (job.isReleased()) {
            return "Ending";
        }
        if (job.isPending()) {
            return "Pending";
        }
        return job.isServing() ? "Running" : "Starting";
    }
}
