package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.GpuCiException;

/** A source lacks what was asked for, or cannot be reached. The next source is tried. */
public class Unavailable extends GpuCiException {
    private static final long serialVersionUID = 1L;

    /** @param reason completes "passed over, because ...", with no full stop */
    public Unavailable(String reason) {
        super(reason);
    }
}
