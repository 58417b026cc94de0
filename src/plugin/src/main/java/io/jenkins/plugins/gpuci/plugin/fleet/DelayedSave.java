package io.jenkins.plugins.gpuci.plugin.fleet;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import jenkins.util.Timer;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Lets a burst of changes share one write of a file. */
@Restricted(NoExternalUse.class)
public final class DelayedSave {
    private final AtomicBoolean pending = new AtomicBoolean();
    private final Duration delay;
    private final Runnable write;

    public DelayedSave(Duration delay, Runnable write) {
        this.delay = delay;
        this.write = write;
    }

    public void soon() {
        if (!pending.getAndSet(true)) {
            Timer.get().schedule(this::nowIfPending, delay.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    public void now() {
        pending.set(false);
        write.run();
    }

    public void nowIfPending() {
        if (pending.get()) {
            now();
        }
    }
}
