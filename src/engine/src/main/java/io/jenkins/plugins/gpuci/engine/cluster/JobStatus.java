package io.jenkins.plugins.gpuci.engine.cluster;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.Serializable;
import java.util.Objects;

/**
 * What a cluster says of one job or pod. Times are the cluster's, in milliseconds since the epoch, or 0.
 *
 * @param reason in the cluster's own words, or empty
 * @param node where it runs, or empty
 * @param start when it got its cards
 * @param ending null until the cluster tells. A job may be doomed while it is still pending or running.
 */
public record JobStatus(
        String agent, String id, JobState state, String reason, String node, long start, long end, Ending ending)
        implements Serializable {
    public enum JobState {
        PENDING,
        RUNNING,
        /** Its processes are being ended, and it still has its cards. */
        ENDING,
        ENDED
    }

    public JobStatus {
        id = ReportLimits.text(id);
        reason = ReportLimits.text(Objects.requireNonNullElse(reason, ""));
        node = ReportLimits.text(Objects.requireNonNullElse(node, ""));
    }

    JobStatus because(Ending cause, String words) {
        return new JobStatus(agent, id, state, words, node, start, end, cause);
    }

    public boolean isAlive() {
        return ending == null && (state == JobState.PENDING || state == JobState.RUNNING);
    }
}
