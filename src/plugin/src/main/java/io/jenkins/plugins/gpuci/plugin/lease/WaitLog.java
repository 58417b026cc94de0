package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.lease.WaitReason;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import jenkins.util.Timer;

/**
 * Tells a build why it waits. A new cause must last twice as long as the one before to be told, up to five minutes, so
 * that causes which come and go cannot fill the log.
 */
final class WaitLog {
    private static final long FIRST_LOOK_SECONDS = 1;
    private static final long LOOK_SECONDS = 5;
    private static final int MOST_LOOKS = 60;

    private final TaskListener log;
    private String told;
    private String seen;
    private int looks;
    private int looksNeeded = 1;

    WaitLog(TaskListener log) {
        this.log = log;
    }

    void follow(String id, Future<?> grant) {
        lookIn(FIRST_LOOK_SECONDS, id, grant);
    }

    synchronized void see(WaitReason reason) {
        String cause = reason.obstacle().cause();
        looks = cause.equals(seen) ? looks + 1 : 1;
        seen = cause;
        if (looks >= looksNeeded && !cause.equals(told) && !reason.obstacle().isMomentary()) {
            log.getLogger().println(reason.sentence());
            told = cause;
            looksNeeded = Math.min(2 * looksNeeded, MOST_LOOKS);
        }
    }

    private void lookIn(long seconds, String id, Future<?> grant) {
        Runnable look = () -> {
            if (!grant.isDone()) {
                lookIn(LOOK_SECONDS, id, grant);
                WaitReasons.find(id).ifPresent(this::see);
            }
        };
        Timer.get().schedule(look, seconds, TimeUnit.SECONDS);
    }
}
