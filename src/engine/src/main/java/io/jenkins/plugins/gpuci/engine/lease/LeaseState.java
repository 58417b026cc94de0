package io.jenkins.plugins.gpuci.engine.lease;

/** How far a lease has come. */
public enum LeaseState {
    /** Some of the cards that a request needs, kept from others while it waits for the rest. */
    KEPT,
    /** All of them, in a plan that may yet change. */
    OFFERED,
    /** In the ledger, and about to be given to its build. */
    GRANTED,
    IN_USE,
    /** Its block is over. It counts against no limit and no turn, and has its cards only until they are clean. */
    ENDED
}
