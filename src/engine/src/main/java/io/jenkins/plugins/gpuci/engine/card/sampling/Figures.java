package io.jenkins.plugins.gpuci.engine.card.sampling;

import java.util.Locale;

/** Times and shares as people read them. */
public final class Figures {
    private Figures() {}

    public static String duration(long millis) {
        long seconds = Math.round(millis / 1000.0);
        if (seconds < 10) {
            return String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
        }
        if (seconds < 60) {
            return seconds + " s";
        }
        return seconds < 3600
                ? seconds / 60 + " min " + seconds % 60 + " s"
                : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
    }

    /** A little is not rounded to nothing. */
    public static String percent(double percent) {
        if (percent > 0 && percent < 0.1) {
            return "under 0.1%";
        }
        return String.format(Locale.ROOT, percent > 0 && percent < 0.95 ? "%.1f%%" : "%.0f%%", percent);
    }
}
