package io.jenkins.plugins.gpuci.plugin.slurmagents;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.remoting.Channel;
import io.jenkins.plugins.gpuci.engine.card.SlurmJob;
import io.jenkins.plugins.gpuci.engine.cluster.Ending;
import io.jenkins.plugins.gpuci.plugin.fleet.AgentCalls;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The job of one connection of an agent, and what is known of its end. */
final class AgentJob implements LastWords {
    private static final Duration TOO_LITTLE_FOR_A_BUILD = Duration.ofMinutes(1);

    /** Slurm enforces a limit up to half a minute late. A job that outlives this has been given more time. */
    private static final Duration OVERRUN = Duration.ofMinutes(2);

    private final Channel channel;
    private volatile SlurmJob job;
    private volatile boolean stopping;
    private volatile boolean preempted;

    private AgentJob(Channel channel) {
        this.channel = channel;
    }

    /** Empty if the agent is in no job. */
    static Optional<AgentJob> watch(Channel channel) throws IOException, InterruptedException {
        AgentJob watched = new AgentJob(channel);
        WatchJob call = new WatchJob(channel.export(LastWords.class, watched));
        watched.job = AgentCalls.within(Duration.ofSeconds(30), () -> channel.call(call));
        return watched.job == null ? Optional.empty() : Optional.of(watched);
    }

    @Override
    public void stopping() {
        stopping = true;
    }

    @Override
    public void preempted() {
        preempted = true;
    }

    boolean isConnected() {
        return !channel.isClosingOrClosed();
    }

    boolean isEnding() {
        return stopping || hasAtMost(TOO_LITTLE_FOR_A_BUILD);
    }

    /** Of an agent that is offline. Empty if it may only have lost its connection. */
    Optional<String> ending() {
        if (preempted) {
            return Optional.of(this + " " + Ending.PREEMPTED);
        }
        if (hasAtMost(Duration.ZERO)) {
            return Optional.of(this + " " + Ending.TIME_LIMIT);
        }
        return stopping ? Optional.of(this + " was cancelled, requeued or pre-empted") : Optional.empty();
    }

    /** Of an agent that has connected again. Empty if it is in the same run of the same job. */
    Optional<String> endingGiven(@CheckForNull AgentJob now) {
        if (now == null || !now.job.id().equals(job.id())) {
            return ending().or(() -> Optional.of(this + " " + Ending.COMPLETED));
        }
        return now.job.restarts() == job.restarts() ? Optional.empty() : Optional.of(this + " was requeued");
    }

    private boolean hasAtMost(Duration left) {
        Instant now = Instant.now();
        return job.end()
                .filter(end -> !now.isBefore(end.minus(left)) && now.isBefore(end.plus(OVERRUN)))
                .isPresent();
    }

    @Override
    public String toString() {
        return "Slurm job " + (job == null ? "not yet known" : job.id());
    }
}
