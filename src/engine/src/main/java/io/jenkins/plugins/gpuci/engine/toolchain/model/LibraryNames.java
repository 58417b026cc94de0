package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Names;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each {@link CudaLibrary} among some components its one spelling, such as {@code cudnn@9.1}. */
final class LibraryNames {
    /** As Linux packages are named too: {@code libnccl-dev}, {@code libcudnn9-dev-cuda-12}. */
    private static final Pattern SPELLING = Pattern.compile(
            "(?<name>[a-z_-]+?)(?<major>\\d)?(?:-dev(?:el)?)?(?:-cuda-\\d+(?:-\\d)?)?(?:(?:@|==?)(?<version>.*))?");

    private LibraryNames() {}

    /** The other components stay as they are, and must be plain names. */
    static List<String> tidy(List<String> components) throws GpuCiException {
        Map<CudaLibrary, Version> libraries = new EnumMap<>(CudaLibrary.class);
        List<String> tidied = new ArrayList<>();
        for (String component : components) {
            Matcher parts = SPELLING.matcher(component);
            Optional<CudaLibrary> library = parts.matches() ? CudaLibrary.named(parts.group("name")) : Optional.empty();
            if (library.isPresent()) {
                Version earlier = libraries.getOrDefault(library.get(), Version.LATEST);
                libraries.put(library.get(), narrower(library.get(), earlier, version(library.get(), parts)));
            } else if (component.contains("@")) {
                throw new GpuCiException("The component " + Names.quote(component) + " cannot have a version. Only "
                        + Stream.of(CudaLibrary.values()).map(CudaLibrary::id).collect(Collectors.joining(", "))
                        + " can: the others have that of their CUDA.");
            } else {
                tidied.add(Names.requirePlain("component", component, "cublas"));
            }
        }
        libraries.forEach((library, version) -> tidied.add(library.at(version)));
        return tidied;
    }

    private static Version version(CudaLibrary library, Matcher parts) throws GpuCiException {
        String typed = Objects.requireNonNullElse(
                parts.group("version"), Objects.requireNonNullElse(parts.group("major"), "latest"));
        try {
            // NVIDIA numbers each release's build, as in 9.1.0.70 and 2.21.5-1.
            return Version.parse(typed.replaceFirst("^(v?\\d+\\.\\d+\\.\\d+)[.-]\\d+$", "$1"));
        } catch (GpuCiException e) {
            throw new GpuCiException(library.displayName() + ": " + e.getMessage(), e);
        }
    }

    private static Version narrower(CudaLibrary library, Version one, Version other) throws GpuCiException {
        if (!one.includes(other) && !other.includes(one)) {
            throw new GpuCiException(
                    library.displayName() + " is named as both " + one + " and " + other + ". Keep one.");
        }
        return one.includes(other) ? other : one;
    }
}
