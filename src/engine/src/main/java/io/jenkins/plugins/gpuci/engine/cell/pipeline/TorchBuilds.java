package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** PyTorch's builds, as uv's {@code --torch-backend} names them. uv refuses a name that it does not know. */
final class TorchBuilds {
    /** Oldest first. uv also takes names, such as cu125, under which PyTorch has made no release. */
    private static final Map<Kind, List<String>> NAMES = Map.of(
            Kind.CUDA,
            List.of("cu116", "cu117", "cu118", "cu121", "cu124", "cu126", "cu128", "cu129", "cu130", "cu132"),
            Kind.ROCM,
            List.of(
                    "rocm5.6",
                    "rocm5.7",
                    "rocm6.0",
                    "rocm6.1",
                    "rocm6.2",
                    "rocm6.2.4",
                    "rocm6.3",
                    "rocm6.4",
                    "rocm7.0",
                    "rocm7.1",
                    "rocm7.2"));

    private TorchBuilds() {}

    static Optional<String> suiting(BuildSite site) throws IOException, InterruptedException {
        Optional<BuildSite.Enclosing> toolchain = site.toolchain(Kind.CUDA).or(() -> site.toolchain(Kind.ROCM));
        Optional<Version> release = toolchain.flatMap(each -> Version.leading(each.version()));
        if (release.isEmpty() || site.dryRun()) {
            return Optional.empty();
        }
        // A uv that a hook installs is a recent one. The agent's own may be older than the name.
        Optional<String> uv = site.locate("uv");
        Predicate<String> known = uv.isEmpty()
                ? name -> true
                : List.of(site.commands()
                        .output(List.of(uv.get(), "pip", "install", "--help"))
                        .split("[^\\w.]+"))::contains;
        return suiting(toolchain.get().kind(), release.get(), known);
    }

    /** Of the same major release, as an extension needs: the newest that is not newer, or else the oldest. */
    static Optional<String> suiting(Kind kind, Version release, Predicate<String> known) {
        return NAMES.get(kind).stream()
                .filter(name -> releaseOf(name).part(0) == release.part(0) && known.test(name))
                .reduce((older, newer) -> releaseOf(newer).compareTo(release.padded()) <= 0 ? newer : older);
    }

    private static Version releaseOf(String name) {
        return Version.leading(name.replaceFirst("^cu(\\d+)(\\d)$", "$1.$2").replace("rocm", ""))
                .orElseThrow();
    }
}
