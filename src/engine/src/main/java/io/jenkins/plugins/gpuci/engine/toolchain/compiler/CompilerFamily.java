package io.jenkins.plugins.gpuci.engine.toolchain.compiler;

import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.EnvironmentBuilder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ToolchainFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StoreEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** GCC or Clang as the store keeps it. The agent's own are {@link AgentCompilers}. */
public final class CompilerFamily implements ToolchainFamily {
    /** The folder that has the C++ runtime of a compiler from the store. */
    public static Path runtimeOf(ChosenCompiler stored) {
        return Path.of(stored.cxx())
                .resolveSibling("../" + CondaCompiler.PREFIX + "lib")
                .normalize();
    }

    /** CMake learns where a machine keeps its libraries from GCC's link command, which GCC does not quote. */
    public static Optional<String> warning(Toolchain toolchain) {
        return Optional.ofNullable(toolchain.hostCompiler())
                .filter(chosen ->
                        chosen.compiler().kind() == Kind.GCC && chosen.cxx().contains(" "))
                .map(
                        chosen -> "With a compiler whose path has spaces, such as " + chosen.cxx()
                                + ", CMake does not find this machine's own libraries. Define CMAKE_LIBRARY_ARCHITECTURE, or move the store.");
    }

    @Override
    public Map<Source, InstallPlan.Provider> providers() {
        return Map.of(Source.CONDA_FORGE, new CondaCompiler());
    }

    /** Only a major release can be asked for, and any of it will do. */
    @Override
    public boolean isSettled(ToolchainRequest request) {
        return true;
    }

    @Override
    public boolean serves(StoreEntry installed, ToolchainRequest request) {
        return true;
    }

    @Override
    public List<String> vendorAddresses() {
        return List.of();
    }

    /** Its folder on {@code PATH} is all that it needs. */
    @Override
    public void describe(Path home, Version release, EnvironmentBuilder variables) {}
}
