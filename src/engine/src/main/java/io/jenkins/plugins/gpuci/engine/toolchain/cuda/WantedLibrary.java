package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.List;
import java.util.Optional;

/**
 * The releases of a library that would answer a request.
 *
 * @param below the first release that has dropped one of the request's cards
 */
record WantedLibrary(CudaLibrary library, Version version, Optional<Version> below) {
    /** CUDA 13 and the libraries dropped the same cards. */
    private static final Version WITHOUT_OLD_CARDS = Version.of(13, 0);

    private static final Version WITH_OLD_CARDS = Version.of(11, 8);

    static List<WantedLibrary> in(ToolchainRequest request) {
        boolean oldCards = request.architectures().stream()
                .map(List::of)
                .anyMatch(card -> WITH_OLD_CARDS.compilesFor(card) && !WITHOUT_OLD_CARDS.compilesFor(card));
        return request.libraries().entrySet().stream()
                .map(wanted -> new WantedLibrary(
                        wanted.getKey(),
                        wanted.getValue(),
                        wanted.getKey().firstToNeedTuring().filter(first -> oldCards)))
                .toList();
    }

    boolean includes(Version release) {
        return version.includes(release)
                && below.filter(first -> release.compareTo(first) >= 0).isEmpty();
    }

    @Override
    public String toString() {
        return library.displayName()
                + (version.equals(Version.LATEST) ? "" : " " + version)
                + below.map(first -> " (before " + first + ", for cards older than sm_75)")
                        .orElse("");
    }
}
