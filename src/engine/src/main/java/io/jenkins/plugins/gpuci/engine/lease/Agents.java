package io.jenkins.plugins.gpuci.engine.lease;

/** What the scheduler asks of the fleet. It asks under its lock, so no answer may wait for anything. */
public interface Agents {
    int executors(String node);

    /** How many builds a node could start now. */
    int idleExecutors(String node);

    /** Starts reading what is on a node's cards. That must end in {@link Scheduler#observed}, even if it fails. */
    void readMemory(String node);
}
