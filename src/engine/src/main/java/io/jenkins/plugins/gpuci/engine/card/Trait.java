package io.jenkins.plugins.gpuci.engine.card;

/** What is true of only some cards, and does not follow from their model or target. */
public enum Trait {
    /** A processor's display chip. Processors that are sold for computing, such as MI300A, do not have it. */
    INTEGRATED("integrated"),

    /** The GPU of a Jetson module. */
    JETSON("jetson"),

    /** Its vendor's OpenCL driver is registered. */
    OPENCL("opencl-gpu");

    private final String label;

    Trait(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
