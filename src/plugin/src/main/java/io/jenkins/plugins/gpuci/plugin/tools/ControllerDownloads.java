package io.jenkins.plugins.gpuci.plugin.tools;

import hudson.remoting.RemoteInputStream;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.MirrorKind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ProxyServer;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.net.HttpTransport;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Fetches for an agent, which is not trusted: only from the toolchain's sources, and only during one install. */
final class ControllerDownloads implements DownloadRelay, AutoCloseable {
    /** Servers differ in what they take for a step up or a separator, so none of it is let through. */
    private static final Pattern LEAVES_FOLDER = Pattern.compile("(?i)(\\.|%2e){2}|%2f|%5c|%25|[\\\\;?#]");

    private final ToolchainSettings settings;
    private final HttpTransport transport;
    private final boolean takesAll;
    private final boolean sharesPasswords;
    private volatile boolean lacksRoute;
    private volatile boolean closed;

    ControllerDownloads(ToolchainConfiguration configuration, Kind kind) throws GpuCiException {
        settings = configuration.resolve(kind);
        transport = new HttpTransport(settings);
        takesAll = configuration.isDownloadOnController();
        sharesPasswords = configuration.isPasswordsOnAgents();
    }

    ToolchainSettings agentSettings() {
        if (sharesPasswords) {
            return settings;
        }
        ToolchainSettings stripped = settings;
        for (Map.Entry<MirrorKind, Mirror> mirror : settings.mirrors().entrySet()) {
            stripped = stripped.withMirror(mirror.getKey(), mirror.getValue().withLogin(null));
        }
        ProxyServer proxy = settings.proxy();
        return proxy == null
                ? stripped
                : stripped.withProxy(new ProxyServer(proxy.host(), proxy.port(), proxy.exclusions(), null));
    }

    /** The same failure, naming the setting if it may have come of the agent's having no passwords. */
    GpuCiException explain(GpuCiException failure) {
        ProxyServer proxy = settings.proxy();
        boolean programsLackIt = proxy != null
                && proxy.login() != null
                && !Collections.disjoint(settings.sources(), List.of(Source.CONDA_FORGE, Source.DISTRO));
        if (sharesPasswords || !(programsLackIt || (lacksRoute && !takesAll))) {
            return failure;
        }
        return new GpuCiException(
                failure.getMessage() + " Only the controller has the passwords of the mirrors and the proxy. If this"
                        + " agent must download by itself, as micromamba and apt-get do, an administrator can set"
                        + " passwordsOnAgents in Manage Jenkins > System > GPU toolchains.",
                failure);
    }

    @Override
    public boolean takes(String url) throws IOException {
        return takesAll || (!sharesPasswords && transport.needsPassword(url));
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
        Transport.Response response;
        try {
            response = transport.get(url, range);
        } catch (IOException e) {
            lacksRoute = true;
            throw e;
        }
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
