package io.jenkins.plugins.gpuci.engine.toolchain.net;

import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;

/** A server answered that it has no such file. */
public final class NotFound extends Unavailable {
    private static final long serialVersionUID = 1L;

    NotFound(String url, int status) {
        super(url + " was not found (HTTP " + status + ")");
    }
}
