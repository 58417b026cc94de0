package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.HostCompilerRules;
import java.util.Comparator;
import java.util.Optional;

/** Before 5.3, HIP defines {@code __noinline__} as a macro. From GCC 12 on, {@code <memory>} uses that name. */
record NoinlineClash(Toolchain rocm, Host host) {
    private static final Version FIXED_IN = Version.of(5, 3);
    private static final int LAST_GCC = 11;

    Optional<HostCompilerRules.Objection> objection() {
        // Debian patches its own.
        if (rocm.source() == Source.DISTRO
                || Version.leading(rocm.version()).orElseThrow().compareTo(FIXED_IN) >= 0) {
            return Optional.empty();
        }
        return gccOfHeaders()
                .filter(gcc -> gcc > LAST_GCC)
                .map(gcc -> new HostCompilerRules.Objection(
                        "ROCm " + rocm.version() + " cannot compile the C++ headers of GCC " + gcc, LAST_GCC));
    }

    Optional<String> warning() {
        return objection()
                .map(objection -> objection.reason() + ": <memory> will fail at __noinline__. Ask for ROCm " + FIXED_IN
                        + " or newer, or "
                        + (rocm.hostCompiler() == null
                                ? "install g++-" + LAST_GCC + ", or add conda-forge to the sources."
                                : "name the host compiler gcc@" + LAST_GCC + "."));
    }

    /** Unless it is told otherwise, clang takes the machine's newest. */
    private Optional<Integer> gccOfHeaders() {
        ChosenCompiler chosen = rocm.hostCompiler();
        if (chosen != null && chosen.compiler().kind() == Kind.GCC) {
            return Optional.of(chosen.compiler().major());
        }
        return Folders.list(host.path("/usr/include/c++")).stream()
                .flatMap(folder -> Version.leading(Folders.name(folder)).stream())
                .map(gcc -> gcc.part(0))
                .max(Comparator.naturalOrder());
    }
}
