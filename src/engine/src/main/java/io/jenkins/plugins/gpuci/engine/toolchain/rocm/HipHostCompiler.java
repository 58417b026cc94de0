package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.compiler.AgentCompilers;
import io.jenkins.plugins.gpuci.engine.toolchain.compiler.CompilerFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.source.EnvironmentBuilder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.HostCompilerRules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** HIP's own clang compiles host code too. What it takes from another compiler is the C++ library. */
record HipHostCompiler(Toolchain rocm, Host host) implements HostCompilerRules {
    private static final List<String> FLAGS =
            List.of("HIPCC_COMPILE_FLAGS_APPEND", "HIPCC_LINK_FLAGS_APPEND", "HIPFLAGS");

    @Override
    public Optional<Objection> toDefault() {
        boolean buildHasChosen =
                FLAGS.stream().anyMatch(name -> ownFlags(name).matches("(?s).*(--gcc-toolchain|-nostdinc|-stdlib).*"));
        return buildHasChosen ? Optional.empty() : new NoinlineClash(rocm, host).objection();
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
}
