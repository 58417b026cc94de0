package io.jenkins.plugins.gpuci.engine.lease;

import java.util.Optional;

/** What the scheduler asks of the fleet. It asks under its lock, so no answer may wait for anything. */
public interface NodeAccess {
    int executors(String node);

    /** How many builds a node could start now. */
    int idleExecutors(String node);

    /** Why a connected node starts no build even on an idle executor, as half a sentence. */
    Optional<String> whyClosed(String node);

    /** Starts reading what is on a node's cards. That must end in {@link Scheduler#observed}, even if it fails. */
    void readMemory(String node);
}
