package io.jenkins.plugins.gpuci.engine.card.architecture;

/** The releases that have a target: from the first, up to but not including the one that dropped it. */
record Span(Release first, Release dropped) {
    private static final Release NEVER = new Release(Integer.MAX_VALUE, 0);

    static Span since(int major, int minor) {
        return since(new Release(major, minor));
    }

    static Span since(Release first) {
        return new Span(first, NEVER);
    }

    Span droppedIn(int major) {
        return new Span(first, new Release(major, 0));
    }

    boolean contains(Release release) {
        return release.isAtLeast(first) && !release.isAtLeast(dropped);
    }
}
