package io.jenkins.plugins.gpuci.engine.lease;

import java.util.Optional;

/** The clusters, as an {@link Overflow} deals with them. It is called under the scheduler's lock, and must not wait. */
public interface Allocator {
    /** What a cluster would now be asked for. Empty if none can serve the request, or has room for it yet. */
    Optional<Allocation> propose(LeaseRequest request, int priority);

    /** The latest proposal stands, and counts from now on. */
    void accept();

    void holdBack(LeaseRequest request, Obstacle limit);
}
