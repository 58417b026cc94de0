package io.jenkins.plugins.gpuci.plugin.tools;

import hudson.remoting.RemoteInputStream;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.MirrorKind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ProxyServer;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.net.HttpTransport;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Fetches for an agent, which is not trusted: only from the toolchain's sources, and only during one install. */
final class ControllerDownloads implements DownloadRelay, AutoCloseable {
    /** Servers differ in what they take for a step up or a separator, so none of it is let through. */
    private static final Pattern LEAVES_FOLDER = Pattern.compile("(?i)(\\.|%2e){2}|%2f|%5c|%25|[\\\\;?#]");

    private final ToolchainSettings settings;
    private final HttpTransport transport;
    private volatile boolean closed;

    ControllerDownloads(ToolchainSettings settings) {
        this.settings = settings;
        transport = new HttpTransport(settings);
    }

    /** The settings without their passwords, which stay on the controller. */
    ToolchainSettings agentSettings() {
        ToolchainSettings stripped = settings;
        for (Map.Entry<MirrorKind, Mirror> mirror : settings.mirrors().entrySet()) {
            stripped = stripped.withMirror(mirror.getKey(), mirror.getValue().withLogin(null));
        }
        ProxyServer proxy = settings.proxy();
        return proxy == null
                ? stripped
                : stripped.withProxy(new ProxyServer(proxy.host(), proxy.port(), proxy.exclusions(), null));
    }

    @Override
    public Answer get(String url, String range) throws IOException {
        if (closed) {
            throw new GpuCiException("The install has ended, so the controller downloads no more for it.");
        }
        if (Toolchains.downloadBases(settings).stream().noneMatch(base -> isBelow(base, url))) {
            throw new GpuCiException("The controller does not download " + url
                    + ", which is outside the toolchain's sources. Check the mirror's index.");
        }
        Transport.Response response = transport.get(url, range);
        TreeMap<String, String> headers = new TreeMap<>(response.headers());
        // A session cookie is as good as the mirror's password.
        headers.remove("set-cookie");
        return new Answer(
                response.status(), headers, new RemoteInputStream(response.body(), RemoteInputStream.Flag.GREEDY));
    }

    private static boolean isBelow(String base, String url) {
        return url.startsWith(base)
                && !LEAVES_FOLDER.matcher(url.substring(base.length())).find();
    }

    @Override
    public void close() {
        closed = true;
    }
}
