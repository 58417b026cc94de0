package io.jenkins.plugins.gpuci.engine.cluster;

import io.jenkins.plugins.gpuci.engine.GpuCiException;

/** A cluster will not run an order, however often it is asked. Any other failure is taken to pass. */
public final class JobRefused extends GpuCiException {
    private static final long serialVersionUID = 1L;

    public JobRefused(String message) {
        super(message);
    }
}
