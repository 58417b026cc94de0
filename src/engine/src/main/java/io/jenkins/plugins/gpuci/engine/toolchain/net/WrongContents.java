package io.jenkins.plugins.gpuci.engine.toolchain.net;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;

/** A server's file has another checksum or size than was expected. */
public final class WrongContents extends GpuCiException {
    private static final long serialVersionUID = 1L;

    private final Archive expected;

    WrongContents(Archive expected, String message) {
        super(message);
        this.expected = expected;
    }

    public Archive expected() {
        return expected;
    }
}
