package io.jenkins.plugins.gpuci.engine.toolchain.net;

import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;

/** A server answered HTTP 403. */
final class Forbidden extends Unavailable {
    private static final long serialVersionUID = 1L;

    Forbidden(String url) {
        super(url + " was refused (HTTP 403): check the mirror's credentials");
    }
}
