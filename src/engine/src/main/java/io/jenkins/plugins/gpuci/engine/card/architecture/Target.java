package io.jenkins.plugins.gpuci.engine.card.architecture;

/** One entry of a list of architectures. Its {@code toString} is CMake's spelling. */
public sealed interface Target permits CudaTarget, CudaKeyword, AmdTarget {
    /** How a card runs a target's code. */
    enum Fit {
        NONE,
        /** Only after its driver has compiled the PTX, which a driver older than the release cannot. */
        THROUGH_PTX,
        BINARY
    }

    /** @param release of this target's own vendor */
    boolean compiledBy(Release release);

    /** @param arch a card's, such as {@code sm_90} or {@code gfx90a} */
    Fit fit(Release release, String arch);
}
