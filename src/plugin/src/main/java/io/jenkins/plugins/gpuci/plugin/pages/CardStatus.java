package io.jenkins.plugins.gpuci.plugin.pages;

/** How a card counts in the totals. One that several agents report has the first status that any of them gives it. */
enum CardStatus {
    HELD,
    OUT_OF_SERVICE,
    KEPT,
    FREE,
    OCCUPIED,
    FAULTY,
    OFFLINE
}
