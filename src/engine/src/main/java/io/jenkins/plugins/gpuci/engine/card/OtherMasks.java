package io.jenkins.plugins.gpuci.engine.card;

/**
 * What a lease does with the masks of the vendor that is not its card's. vLLM, Ray and verl refuse to start when the
 * vendors' masks disagree, so they are set only where that is needed.
 */
public enum OtherMasks {
    /** The host has that vendor's cards too, even if they are not this agent's. */
    CLOSE,

    /** The host has none. */
    LEAVE,

    /** The host has only AMD cards, and the agent has its own CUDA mask, which the build would inherit. */
    ALIGN
}
