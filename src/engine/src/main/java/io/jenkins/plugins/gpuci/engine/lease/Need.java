package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;

/** A request for cards: so many, of one vendor, on one node, each matching an expression. */
public record Need(Expression label, int count) {
    public static final String ANY_CARD = "gpu";
    private static final int COUNT_LIMIT = 256;

    /** @param label blank or null for any card */
    public static Need of(String label, int count) throws GpuCiException {
        if (count < 1 || count > COUNT_LIMIT) {
            throw new GpuCiException("The number of cards must be from 1 to " + COUNT_LIMIT + ", not " + count);
        }
        return new Need(Expression.parse(label == null || label.isBlank() ? ANY_CARD : label), count);
    }

    /** The expression that Jenkins's queue and clouds see. */
    public String nodeLabel() {
        return label.forNode().map(Expression::toString).orElse(ANY_CARD);
    }

    @Override
    public String toString() {
        return count + (count == 1 ? " card" : " cards") + " matching '" + label + "'";
    }
}
