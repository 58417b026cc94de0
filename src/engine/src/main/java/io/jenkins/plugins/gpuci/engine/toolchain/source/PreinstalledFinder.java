package io.jenkins.plugins.gpuci.engine.toolchain.source;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Receipt;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what an administrator installed. */
public final class PreinstalledFinder {
    private static final int READ_LIMIT_BYTES = 1 << 16;

    private PreinstalledFinder() {}

    /** The newest of the administrator's toolchains that has all that a request asks for. */
    public static Preinstalled choose(ToolchainRequest request, ToolchainFamily family, SourceContext context)
            throws GpuCiException {
        Platform platform = context.platform();
        List<Preinstalled> all = family.preinstalled(context.host());
        String reason = all.isEmpty()
                ? "it is not installed on this machine"
                : all.stream()
                        .map(found -> found.version() + " in " + found.home())
                        .collect(Collectors.joining(", ", "this machine has only ", ""));
        for (Preinstalled found : all) {
            if (platform != Platform.of(context.host())
                    || !family.isRelease(request.wanted(), found.release(), platform)) {
                continue;
            }
            List<String> missing = family.lacking(Path.of(found.home()), request, context.host());
            if (!missing.isEmpty()) {
                reason = found.home() + " lacks " + String.join(", ", missing);
            } else if (!family.supports(found.release(), request.architectures())) {
                reason = found.home() + " cannot compile for architecture "
                        + String.join(" and ", request.architectures());
            } else {
                return found;
            }
        }
        throw new Unavailable(reason);
    }

    /** The toolchains among some folders, newest first, each once however many links lead to it. */
    public static List<Preinstalled> among(Stream<Path> folders, Kind kind, ToolchainFamily family) {
        Map<Path, Preinstalled> found = new LinkedHashMap<>();
        folders.forEach(folder -> real(folder).ifPresent(home -> family.versionAt(home)
                .ifPresent(version ->
                        found.putIfAbsent(home, new Preinstalled(kind, version.toString(), home.toString())))));
        return found.values().stream()
                // An enclosing step's variables name a toolchain of the store, which needs a hold.
                .filter(toolchain -> !Receipt.isIn(Path.of(toolchain.home())))
                .sorted(Comparator.comparing(Preinstalled::release).reversed())
                .toList();
    }

    public static Stream<Path> named(Path parent, String prefix) {
        return Folders.list(parent).stream()
                .filter(folder -> Folders.name(folder).startsWith(prefix));
    }

    /** The folder that a variable names, or one below it. */
    public static Stream<Path> fromVariable(Host host, String name, String below) {
        try {
            return host.variable(name).filter(value -> !value.isBlank()).map(value -> Path.of(value, below)).stream();
        } catch (InvalidPathException stale) {
            return Stream.empty();
        }
    }

    /** The first group of the first match near the start of a file, if that can be read. */
    public static Optional<String> search(Path file, String regex) {
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(READ_LIMIT_BYTES), StandardCharsets.UTF_8);
            return Pattern.compile(regex).matcher(text).results().findFirst().map(match -> match.group(1));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    public static boolean hasAny(Path home, String... paths) {
        return Arrays.stream(paths).anyMatch(path -> Files.exists(home.resolve(path)));
    }

    private static Optional<Path> real(Path folder) {
        try {
            return Optional.of(folder.toRealPath());
        } catch (IOException absent) {
            return Optional.empty();
        }
    }
}
