package io.jenkins.plugins.gpuci.engine.toolchain.model;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Names;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An HTTP proxy.
 *
 * @param exclusions host names that are reached directly, in which {@code *} stands for anything
 */
public record ProxyServer(String host, int port, List<String> exclusions, @CheckForNull Login login)
        implements Serializable {
    private static final int DEFAULT_PORT = 80;

    /** Each exclusion may itself be a list, separated by commas, bars, spaces or new lines. */
    public ProxyServer {
        exclusions = new ArrayList<>(Names.split(
                exclusions.stream().map(text -> text.replace('|', ',')).toList()));
    }

    /** The proxy that {@code https_proxy} or {@code http_proxy} names, less the hosts in {@code no_proxy}. */
    public static Optional<ProxyServer> fromVariables(Host machine) throws GpuCiException {
        Optional<String> address = variable(machine, "https_proxy").or(() -> variable(machine, "http_proxy"));
        if (address.isEmpty()) {
            return Optional.empty();
        }
        List<String> direct = new ArrayList<>(List.of("localhost", "127.*", "[::1]"));
        for (String domain : Names.split(variable(machine, "no_proxy").stream().toList())) {
            String name = domain.replaceFirst("^\\*?\\.", "");
            direct.addAll(List.of(name, "*." + name));
        }
        try {
            URI url = new URI(address.get().contains("://") ? address.get() : "http://" + address.get())
                    .parseServerAuthority();
            int port = url.getPort() < 0 ? DEFAULT_PORT : url.getPort();
            return Optional.of(
                    new ProxyServer(url.getHost(), port, direct, Login.in(url).orElse(null)));
        } catch (URISyntaxException e) {
            throw new GpuCiException("https_proxy or http_proxy is not an address. Set it like http://proxy:3128.");
        }
    }

    private static Optional<String> variable(Host machine, String name) {
        return machine.variable(name)
                .or(() -> machine.variable(name.toUpperCase(Locale.ROOT)))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }

    /** The variables through which other programs learn of a proxy. */
    public Map<String, String> toVariables() {
        String credentials = login == null ? "" : encode(login.user()) + ":" + encode(login.password()) + "@";
        String url = "http://" + credentials + host + ":" + port;
        String direct = String.join(",", exclusions).replace("*.", ".");
        return Map.of("http_proxy", url, "https_proxy", url, "no_proxy", direct);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    public boolean serves(String hostName) {
        String name = hostName.toLowerCase(Locale.ROOT);
        return exclusions.stream()
                .noneMatch(glob -> name.matches(Pattern.quote(glob).replace("*", "\\E.*\\Q")));
    }
}
