package io.jenkins.plugins.gpuci.engine.card;

/** How much of a card is taken by others than its holders, from best to worst. */
public enum Crowding {
    /** No more than a desktop and the driver take. */
    IDLE,
    /** It is leased only when no idle card will do. */
    IN_USE,
    /** More than half of its memory. It is not leased. */
    FULL
}
