package io.jenkins.plugins.gpuci.engine.cluster;

/** Why a cluster's job ended. */
public enum Ending {
    COMPLETED("ended", true),
    PREEMPTED("was pre-empted", true),
    NODE_FAILED("lost its node", true),
    CANCELLED("was cancelled or deleted", true),
    FAILED("failed", true),
    UNKNOWN("is gone, and the cluster no longer says why", true),
    TIME_LIMIT("reached its time limit", false),
    OUT_OF_MEMORY("ran out of memory", false),
    IMPOSSIBLE("can never start", false);

    private final String words;
    private final boolean worthRetrying;

    Ending(String words, boolean worthRetrying) {
        this.words = words;
        this.worthRetrying = worthRetrying;
    }

    public boolean isWorthRetrying() {
        return worthRetrying;
    }

    /** Whether the job's own end, or our cancelling it, would look the same. */
    boolean mayBeOurDoing() {
        return this == COMPLETED || this == CANCELLED || this == FAILED || this == UNKNOWN;
    }

    @Override
    public String toString() {
        return words;
    }
}
