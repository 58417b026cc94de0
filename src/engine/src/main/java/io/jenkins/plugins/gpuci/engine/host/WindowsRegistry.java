package io.jenkins.plugins.gpuci.engine.host;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads the registry through {@code reg query}. Answers are in lower case, and empty without that program. */
public final class WindowsRegistry {
    private static final String DISPLAY_ADAPTERS =
            "HKLM\\SYSTEM\\CurrentControlSet\\Control\\Class\\{4d36e968-e325-11ce-bfc1-08002be10318}";
    private static final Duration DEADLINE = Duration.ofSeconds(5);

    private WindowsRegistry() {}

    public static String ofDisplayAdapters(Host host, String value) throws IOException, InterruptedException {
        return query(host, DISPLAY_ADAPTERS, "/s", "/v", value);
    }

    public static String query(Host host, String... arguments) throws IOException, InterruptedException {
        Optional<Path> reg = host.which("reg");
        if (reg.isEmpty()) {
            return "";
        }
        List<String> command = new ArrayList<>(List.of(reg.get().toString(), "query"));
        command.addAll(List.of(arguments));
        return new Command(command, host.environment(), DEADLINE).run().output().toLowerCase(Locale.ROOT);
    }
}
