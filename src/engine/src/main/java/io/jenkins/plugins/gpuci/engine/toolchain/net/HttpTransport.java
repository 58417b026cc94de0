package io.jenkins.plugins.gpuci.engine.toolchain.net;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.host.DaemonThreads;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Login;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ProxyServer;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Reaches servers from this machine, through the proxy and with the mirrors' credentials.
 *
 * <p>It uses {@link HttpURLConnection} because {@code HttpClient} has no timeout for a body that stalls.
 */
public final class HttpTransport implements Transport {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final int REDIRECT_LIMIT = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final ToolchainSettings settings;

    /** A proxy that scans each file before it passes any on may need longer. */
    private final Duration stallTimeout = Duration.ofSeconds(Math.max(1, Integer.getInteger("gpuci.stallSeconds", 30)));

    // One for all requests: connections are only kept alive among those that share it.
    private final Authenticator authenticator;

    public HttpTransport(ToolchainSettings settings) {

        this.settings = settings;

        this.authenticator = new ProxyLogin(settings.proxy());
    }

    @Override
    public Response get(String url, String range) throws IOException {
        URI location = follow(URI.create(""), url);
        for (int redirects = 0; redirects <= REDIRECT_LIMIT; redirects++) {
            Response response = send(location, range);
            String next = response.headers().get("location");
            if (!REDIRECTS.contains(response.status()) || next == null) {
                return response;
            }
            response.close();
            location = follow(location, next);
        }
        throw new Unavailable(url + " redirects more than " + REDIRECT_LIMIT + " times");
    }

    /** Whether the first request for an address takes a mirror's or the proxy's password. */
    public boolean needsPassword(String url) throws Unavailable {
        URI location = follow(URI.create(""), url);
        ProxyServer proxy = settings.proxy();
        return mirrorOf(location).map(Mirror::login).isPresent()
                || (proxy != null && proxy.login() != null && proxy.serves(location.getHost()));
    }

    private static URI follow(URI from, String address) throws Unavailable {
        try {
            URI to = from.resolve(new URI(address)).normalize();
            String allowed = "https".equalsIgnoreCase(from.getScheme()) ? "https" : "https?";
            if (to.getHost() == null || !String.valueOf(to.getScheme()).matches("(?i)" + allowed)) {
                throw new Unavailable("refusing to fetch " + address + ", which is not https");
            }
            return to;
        } catch (URISyntaxException e) {
            throw new Unavailable(address + " is not a valid address");
        }
    }

    private Response send(URI url, String range) throws IOException {
        Optional<Mirror> mirror = mirrorOf(url);
        if (mirror.isPresent()) {
            mirror.get().requireUsable();
        }
        HttpURLConnection connection = open(url);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
        connection.setReadTimeout((int) stallTimeout.toMillis());
        connection.setAuthenticator(authenticator);
        connection.setRequestProperty("User-Agent", "gpu-ci");
        connection.setRequestProperty("Accept", "*/*");
        if (!range.isEmpty()) {
            connection.setRequestProperty("Range", range);
        }
        mirror.map(Mirror::login)
                .ifPresent(login -> connection.setRequestProperty("Authorization", login.basicHeader()));

        int status = awaitStatus(connection);
        Map<String, String> headers = new HashMap<>();
        connection.getHeaderFields().forEach((name, values) -> {
            if (name != null) {
                headers.put(name.toLowerCase(Locale.ROOT), values.get(0));
            }
        });
        InputStream body = status < 400 ? connection.getInputStream() : connection.getErrorStream();
        return new Response(status, headers, body == null ? InputStream.nullInputStream() : body);
    }

    /** The read timeout starts anew with each byte, so it does not end headers that trickle in. */
    private int awaitStatus(HttpURLConnection connection) throws IOException {
        Duration limit = stallTimeout.plus(CONNECT_TIMEOUT);
        FutureTask<Integer> status = new FutureTask<>(connection::getResponseCode);
        DaemonThreads.named("request").newThread(status).start();
        try {
            return status.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } catch (TimeoutException e) {
            connection.disconnect();
            throw new Unavailable(
                    connection.getURL() + " is too slow: it had not answered after " + limit.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the request was interrupted");
        }
    }

    private HttpURLConnection open(URI url) throws IOException {
        ProxyServer server = settings.proxy();
        if (server == null) {
            return (HttpURLConnection) url.toURL().openConnection();
        }
        Proxy proxy = server.serves(url.getHost())
                ? new Proxy(Proxy.Type.HTTP, new InetSocketAddress(server.host(), server.port()))
                : Proxy.NO_PROXY;
        return (HttpURLConnection) url.toURL().openConnection(proxy);
    }

    /** Asked again after each redirect, so that a mirror's credentials go to that mirror only. */
    private Optional<Mirror> mirrorOf(URI url) {
        return settings.mirrors().values().stream()
                .filter(mirror -> url.toString().startsWith(mirror.url()))
                .max(Comparator.comparing(Mirror::url));
    }

    private static final class ProxyLogin extends Authenticator {
        private final @CheckForNull Login login;

        ProxyLogin(@CheckForNull ProxyServer proxy) {
            login = proxy == null ? null : proxy.login();
        }

        @Override
        protected PasswordAuthentication getPasswordAuthentication() {
            return login == null || getRequestorType() != RequestorType.PROXY
                    ? null
                    : new PasswordAuthentication(login.user(), login.password().toCharArray());
        }
    }
}
