package io.jenkins.plugins.gpuci.engine.toolchain.model;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;

/**
 * A server that stands in for a vendor's. Make one with {@link #of}.
 *
 * @param url ends in a slash, and holds no credentials
 * @param fault what is wrong with its settings, which matters only to a build that must download
 */
public record Mirror(String url, @CheckForNull Login login, @CheckForNull String fault) implements Serializable {
    private static final int HIGHEST_PORT = 65_535;

    /** Credentials written into the address are moved out of it, so that no log shows them. */
    public static Mirror of(String address) throws GpuCiException {
        try {
            URI url = new URI(address.strip().replace(" ", "%20"));
            if (url.getHost() == null
                    || !String.valueOf(url.getScheme()).matches("(?i)https?")
                    || url.getRawQuery() != null) {
                throw notAnAddress();
            }
            if (url.getPort() == 0 || url.getPort() > HIGHEST_PORT) {
                throw new GpuCiException("The mirror's port " + url.getPort() + " is not between 1 and 65535.");
            }
            String server = url.getScheme() + "://" + url.getRawAuthority().replaceFirst(".*@", "");
            return new Mirror(
                    server + url.getRawPath().replaceFirst("/*$", "/"),
                    Login.in(url).orElse(null),
                    null);
        } catch (URISyntaxException e) {
            throw notAnAddress();
        }
    }

    public Mirror withLogin(@CheckForNull Login newLogin) {
        return new Mirror(url, newLogin, fault);
    }

    public void requireUsable() throws Unavailable {
        if (fault != null) {
            throw new Unavailable(fault);
        }
    }

    // The address may hold a password, so it is not repeated.
    private static GpuCiException notAnAddress() {
        return new GpuCiException("The mirror is not the http or https address of a folder."
                + " Give one such as https://mirror.example.com/cuda/redist/.");
    }
}
