package io.jenkins.plugins.gpuci.plugin.cells.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** How a cell stands, in the order in which a page lists them. */
@Restricted(NoExternalUse.class)
public enum Standing {
    FAILED("failed", "red"),
    UNSTABLE("unstable", "yellow"),
    STOPPED("stopped", "aborted"),
    ALLOWED("allowed to fail", "red"),
    WAITING("waiting", null),
    RUNNING("running", "nobuilt-anime"),
    NOT_STARTED("never started", "nobuilt"),
    PASSED("passed", "blue");

    public final String words;
    public final String icon;

    Standing(String words, @CheckForNull String ball) {
        this.words = words;
        this.icon = ball == null ? "symbol-time-outline plugin-ionicons-api" : "symbol-status-" + ball;
    }

    /** @param live false once its build is over, which a cell that was killed has not recorded */
    static Standing of(Cell cell, boolean live) {
        if (cell.isAllowedToFail()) {
            return ALLOWED;
        }
        return switch (cell.outcome()) {
            case RUNNING -> !live ? STOPPED : cell.isWaiting() ? WAITING : RUNNING;
            case PASSED -> PASSED;
            case UNSTABLE -> UNSTABLE;
            case FAILED -> FAILED;
            case STOPPED -> STOPPED;
            case NOT_STARTED -> NOT_STARTED;
        };
    }
}
