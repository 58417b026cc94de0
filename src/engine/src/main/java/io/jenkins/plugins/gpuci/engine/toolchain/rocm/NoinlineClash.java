package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.Comparator;
import java.util.Optional;

/** Before 5.3, HIP defines {@code __noinline__} as a macro. From GCC 12 on, {@code <memory>} uses that name. */
record NoinlineClash(Toolchain rocm, Host host) {
    private static final Version FIXED_IN = Version.of(5, 3);
    private static final int FIRST_GCC = 12;

    Optional<String> warning() {
        // Debian patches its own.
        if (rocm.source() == Source.DISTRO
                || Version.leading(rocm.version()).orElseThrow().compareTo(FIXED_IN) >= 0) {
            return Optional.empty();
        }
        return newestGccHeaders()
                .filter(gcc -> gcc.isAtLeast(FIRST_GCC))
                .map(gcc -> "ROCm " + rocm.version() + " cannot compile the C++ headers of GCC " + FIRST_GCC
                        + " or newer, and its clang takes this machine's newest, which are GCC " + gcc
                        + "'s: <memory> will fail at __noinline__. Ask for ROCm " + FIXED_IN
                        + " or newer, or build on an agent whose newest GCC is older, as Ubuntu 20.04's is.");
    }

    private Optional<Version> newestGccHeaders() {
        return Folders.list(host.path("/usr/include/c++")).stream()
                .flatMap(folder -> Version.leading(Folders.name(folder)).stream())
                .max(Comparator.naturalOrder());
    }
}
