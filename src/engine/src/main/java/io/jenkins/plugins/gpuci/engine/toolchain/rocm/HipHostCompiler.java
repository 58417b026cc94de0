package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.compiler.AgentCompilers;
import io.jenkins.plugins.gpuci.engine.toolchain.compiler.CompilerFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.EnvironmentBuilder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.HostCompilerRules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** HIP's own clang compiles host code too. What it takes from another compiler is the C++ library. */
record HipHostCompiler(Toolchain rocm, Host host) implements HostCompilerRules {
    private static final List<String> FLAGS =
            List.of("HIPCC_COMPILE_FLAGS_APPEND", "HIPCC_LINK_FLAGS_APPEND", "HIPFLAGS");
    private static final Version NOINLINE_FIXED_IN = Version.of(5, 3);
    private static final int LAST_GCC = 11;

    @Override
    public Optional<Objection> toDefault() {
        boolean buildHasChosen =
                FLAGS.stream().anyMatch(name -> ownFlags(name).matches("(?s).*(--gcc-toolchain|-nostdinc|-stdlib).*"));
        return buildHasChosen ? Optional.empty() : noinlineClash();
    }

    /** {@code --gcc-toolchain} would take the newest GCC in /usr, and {@code --gcc-install-dir} came only with Clang 16. */
    @Override
    public void direct(ChosenCompiler compiler, EnvironmentBuilder variables)
            throws GpuCiException, InterruptedException {
        if (!Files.exists(Path.of(compiler.cxx()))) {
            // It is only planned.
            return;
        }
        AgentCompilers compilers = new AgentCompilers(host);
        List<String> flags = new ArrayList<>(compilers
                .output(compiler.cxx(), "-E", "-v", "-x", "c++", "/dev/null")
                .lines()
                .filter(line ->
                        line.startsWith(" /") && line.contains("/c++") && Files.isDirectory(Path.of(line.strip())))
                .map(folder -> "-stdlib++-isystem" + quoted(folder.strip()))
                .toList());
        if (flags.isEmpty()) {
            throw new GpuCiException(compiler.cxx() + " finds no C++ headers. Install those of its release.");
        }
        if (compiler.source() != Source.SYSTEM) {
            // Its runtime may be newer than the agent's.
            String runtime = quoted(CompilerFamily.runtimeOf(compiler).toString());
            flags.addAll(List.of("-L" + runtime, "-Wl,-rpath," + runtime));
        }
        // CMake passes the same flags to compile and to link.
        flags.add("-Qunused-arguments");
        String added = String.join(" ", flags);
        FLAGS.forEach(name -> variables.set(name, (ownFlags(name) + " " + added).strip()));
        variables.set(ADDED_HIP_FLAGS, added);
    }

    private String ownFlags(String name) {
        return host.variable(name)
                .orElse("")
                .replace(host.variable(ADDED_HIP_FLAGS).orElse(""), "")
                .strip();
    }

    private static String quoted(String folder) {
        return folder.matches("[\\w/.+-]+") ? folder : "\"" + folder + "\"";
    }

    /** Before 5.3, HIP defines {@code __noinline__} as a macro. From GCC 12 on, {@code <memory>} uses that name. */
    private Optional<Objection> noinlineClash() {
        // Debian patches its own.
        if (rocm.source() == Source.DISTRO
                || Version.leading(rocm.version()).orElseThrow().compareTo(NOINLINE_FIXED_IN) >= 0) {
            return Optional.empty();
        }
        return gccOfHeaders()
                .filter(gcc -> gcc > LAST_GCC)
                .map(gcc -> new Objection(
                        "ROCm " + rocm.version() + " cannot compile the C++ headers of GCC " + gcc, LAST_GCC));
    }

    Optional<String> warning() {
        return noinlineClash()
                .map(objection ->
                        objection.reason() + ": <memory> will fail at __noinline__. Ask for ROCm " + NOINLINE_FIXED_IN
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
