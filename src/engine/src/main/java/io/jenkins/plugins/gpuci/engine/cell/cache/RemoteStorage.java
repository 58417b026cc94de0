package io.jenkins.plugins.gpuci.engine.cell.cache;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Login;
import java.io.Serializable;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of ccache's remote storages: an address, and any attributes after it. The text may hold a password. */
public record RemoteStorage(String text) implements Serializable {
    private static final Pattern FORM =
            Pattern.compile("(?<scheme>[a-z][a-z0-9+.-]*):(?://(?<host>[^/|\\s]*))?(?<path>[^|\\s]*)(?<attributes>.*)");

    /** ccache's own would wait 10 s for each answer, and only 0.1 s for a connection. */
    private static final String TIMEOUTS = "|connect-timeout=1000|operation-timeout=1000";

    /** Reads what an administrator typed, which is saved as plain text. */
    public static RemoteStorage parse(String typed) throws GpuCiException {
        String text = Texts.trimmed(typed);
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || !(hasHost(parts) || parts.group("path").startsWith("/"))) {
            throw new GpuCiException("The storage is not one of ccache's. Give one such as redis://cache.example.org,"
                    + " http://cache.example.org/ccache or file:/shared/ccache.");
        }
        if (parts.group("attributes").contains("://")) {
            throw new GpuCiException("The storage has more than one address. Give one.");
        }
        if (text.matches("[^|\\s]*//[^|\\s]*@.*|(?i).*(bearer-token|header=authorization).*")) {
            throw new GpuCiException("The storage holds a login, which would be saved as plain text and given to the"
                    + " builds of forks. Take it out, and choose credentials instead.");
        }
        if (hasHost(parts) && !parts.group("host").matches("(\\[.*]|[^:]*)(:(\\d{1,5}|\\*))?")) {
            throw new GpuCiException("The storage's port is not a number.");
        }
        return new RemoteStorage(text);
    }

    private static boolean hasHost(Matcher parts) {
        return parts.group("host") != null && !parts.group("host").isEmpty();
    }

    /** A Redis that has only a password takes no user's name. A folder takes no login at all. */
    public RemoteStorage withLogin(Login login) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || parts.group("scheme").equals("file")) {
            return this;
        }
        return new RemoteStorage(parts.group("scheme") + "://"
                + (login.user().isEmpty() ? "" : encoded(login.user()) + ":") + encoded(login.password()) + "@"
                + (hasHost(parts) ? parts.group("host") : "localhost") + parts.group("path")
                + parts.group("attributes"));
    }

    private static String encoded(String part) {
        return URLEncoder.encode(part, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A");
    }

    /** Of two values for an attribute the later holds, so the administrator's do. */
    String withTimeouts() {
        return text.replaceFirst("^[^|\\s]*", "$0" + TIMEOUTS);
    }

    /** Remoting prints calls in errors and thread names. */
    @Override
    public String toString() {
        return text.replaceFirst("//[^/]*@", "//");
    }
}
