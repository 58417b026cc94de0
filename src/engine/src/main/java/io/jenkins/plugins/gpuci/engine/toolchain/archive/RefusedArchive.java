package io.jenkins.plugins.gpuci.engine.toolchain.archive;

import io.jenkins.plugins.gpuci.engine.GpuCiException;

/** An archive holds something that is never unpacked. */
public final class RefusedArchive extends GpuCiException {
    private static final long serialVersionUID = 1L;

    RefusedArchive(String archive, String reason) {
        super("Refusing " + archive + ": " + reason.replaceAll("\\p{Cntrl}", "?")
                + ". Check that the mirror holds the vendor's own file.");
    }
}
