package io.jenkins.plugins.gpuci.engine.cell.jobs;

/** @param reason follows "as" in the log */
public record JobCount(int jobs, String reason) {
    @Override
    public String toString() {
        return "Building with " + jobs + (jobs == 1 ? " job" : " jobs") + ", as " + reason + ".";
    }
}
