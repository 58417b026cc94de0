package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.PreinstalledFinder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** NVIDIA's separate libraries as an administrator installs them: copied into a toolkit, or from packages into /usr. */
record SystemLibraries(Path toolkit, Host host) {
    /** Where Linux distributions keep what every compiler finds by itself. */
    static Stream<Path> headers(Host host) {
        return Stream.of("/usr/include/x86_64-linux-gnu", "/usr/include/aarch64-linux-gnu", "/usr/include")
                .map(host::path);
    }

    static Stream<Path> libraries(Host host) {
        return Stream.of("/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib")
                .map(host::path);
    }

    Optional<Version> releaseOf(CudaLibrary library) {
        return in(Stream.of(toolkit.resolve("include")), library)
                .or(() -> in(headers(host), library).filter(found -> hasOneMajorRelease()));
    }

    /** Otherwise nothing tells which CUDA a library in /usr was built for. */
    private boolean hasOneMajorRelease() {
        return new CudaFamily()
                        .preinstalled(host).stream()
                                .map(found -> found.release().part(0))
                                .distinct()
                                .count()
                == 1;
    }

    private static Optional<Version> in(Stream<Path> folders, CudaLibrary library) {
        return folders.map(folder -> folder.resolve(library.versionHeader()))
                .flatMap(header -> part(header, library, "MAJOR")
                        .map(major -> Version.of(
                                major,
                                part(header, library, "MINOR").orElse(0),
                                part(header, library, "PATCH").orElse(0)))
                        .stream())
                .findFirst();
    }

    /** As in {@code CUDNN_PATCHLEVEL}, {@code CUDSS_VERSION_MAJOR} and {@code CUSPARSELT_VER_MINOR}. */
    private static Optional<Integer> part(Path header, CudaLibrary library, String part) {
        return PreinstalledFinder.search(
                        header,
                        "#define\\s+" + library.name() + "(?:_VER|_VERSION)?_" + part + "(?:LEVEL)?\\s+(\\d{1,6})")
                .map(Integer::valueOf);
    }
}
