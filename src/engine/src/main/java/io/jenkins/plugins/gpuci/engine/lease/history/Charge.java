package io.jenkins.plugins.gpuci.engine.lease.history;

/** A lease's use of one card between two times, in milliseconds since the epoch. */
public record Charge(long from, long to, String model, CardTime time) {}
