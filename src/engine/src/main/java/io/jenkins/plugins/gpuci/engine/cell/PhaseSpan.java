package io.jenkins.plugins.gpuci.engine.cell;

/**
 * A time that a cell spent in one phase, either waiting or working.
 *
 * @param log how long the build's log was at its start
 */
public record PhaseSpan(String phase, boolean waiting, long start, long end, long log) {
    public long millis() {
        return end - start;
    }
}
