package io.jenkins.plugins.gpuci.plugin.cells;

import java.io.Serializable;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** How long the enclosing cell has left. It stands still while the cell waits for a cluster, which has a limit of its own. */
@Restricted(NoExternalUse.class)
public final class CellClock implements Serializable {
    private static final long serialVersionUID = 1L;

    private final HashMap<String, Long> waitsSince = new HashMap<>();
    private long deadline;

    /** Waits may overlap, and no moment is given back twice. */
    private long excusedUntil;

    CellClock(Duration limit) {
        excusedUntil = System.currentTimeMillis();
        deadline = excusedUntil + limit.toMillis();
    }

    /** @param since when the wait began, which a crash does not change */
    public synchronized void stopFor(String claimId, long since) {
        waitsSince.put(claimId, since);
    }

    public synchronized void goOnAfter(String claimId) {
        catchUp();
        waitsSince.remove(claimId);
    }

    public synchronized Duration left() {
        catchUp();
        return Duration.ofMillis(deadline - System.currentTimeMillis());
    }

    private void catchUp() {
        if (!waitsSince.isEmpty()) {
            long now = System.currentTimeMillis();
            deadline += now - Math.max(excusedUntil, Collections.min(waitsSince.values()));
            excusedUntil = now;
        }
    }
}
