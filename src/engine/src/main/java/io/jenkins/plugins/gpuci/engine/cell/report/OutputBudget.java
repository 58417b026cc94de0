package io.jenkins.plugins.gpuci.engine.cell.report;

/** How much of their output the tests of one run may keep, so that a controller can hold their report. */
public final class OutputBudget {
    static final int LONGEST_TEXT = 32_000;
    private static final int SHORTEST_TEXT = 400;

    /** A text may take this part of what is left, so that later tests get less, but never nothing. */
    private static final int SHARE = 128;

    private long left = 8_000_000;

    /** Room for the next text, which costs nothing unless it is kept. */
    Excerpt next() {
        return new Excerpt((int) Math.max(SHORTEST_TEXT, Math.min(LONGEST_TEXT, left / SHARE)));
    }

    String keep(Excerpt excerpt) {
        String kept = excerpt.toString();
        left -= kept.length();
        return kept;
    }

    public String keep(String text) {
        Excerpt excerpt = next();
        excerpt.append(text);
        return keep(excerpt);
    }
}
