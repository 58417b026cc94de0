package io.jenkins.plugins.gpuci.engine.toolchain.compiler;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Family;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Provider;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Variables;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Installed;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** GCC or Clang as the store keeps it. The agent's own are {@link AgentCompilers}. */
public record CompilerFamily(Kind kind) implements Family {
    @Override
    public Optional<Provider> provider(Source source) {
        return source == Source.CONDA_FORGE ? Optional.of(new CondaCompiler()) : Optional.empty();
    }

    @Override
    public List<Preinstalled> preinstalled(Host host) {
        return List.of();
    }

    @Override
    public Optional<Version> versionAt(Path home) {
        return Optional.empty();
    }

    @Override
    public boolean hasComponent(Path home, String component) {
        return false;
    }

    /** Only a major release can be asked for, and any of it will do. */
    @Override
    public boolean isSettled(ToolchainRequest request) {
        return true;
    }

    @Override
    public boolean serves(Installed installed, ToolchainRequest request) {
        return true;
    }

    @Override
    public List<String> vendorAddresses() {
        return List.of();
    }

    /** Its folder on {@code PATH} is all that it needs. */
    @Override
    public void describe(Path home, Version release, Variables variables) {}
}
