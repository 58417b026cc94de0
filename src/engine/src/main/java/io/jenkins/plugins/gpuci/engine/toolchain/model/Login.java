package io.jenkins.plugins.gpuci.engine.toolchain.model;

import java.io.Serializable;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;

/** A user name and password for a mirror or a proxy. */
public record Login(String user, String password) implements Serializable {
    /** The credentials written into a URL, if any. */
    static Optional<Login> in(URI url) {
        return Optional.ofNullable(url.getUserInfo())
                .map(info -> info.split(":", 2))
                .map(parts -> new Login(parts[0], parts.length == 2 ? parts[1] : ""));
    }

    public String basicHeader() {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public String toString() {
        return user + ":****";
    }
}
