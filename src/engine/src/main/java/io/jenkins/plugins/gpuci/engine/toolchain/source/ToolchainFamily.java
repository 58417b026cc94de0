package io.jenkins.plugins.gpuci.engine.toolchain.source;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StoreEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that differs between CUDA, ROCm and OpenCL. */
public interface ToolchainFamily {
    /** The sources that have toolchains of this kind. {@link Source#SYSTEM} is {@link #preinstalled}. */
    Map<Source, InstallPlan.Provider> providers();

    /** The sources to try, in order. */
    default List<Source> sources(ToolchainSettings settings) {
        return settings.sources();
    }

    /** What can be done if none of them has what was asked for. */
    default String remedy() {
        return "Ask for another version, or change the sources or the mirror.";
    }

    /** The administrator's installations, for a kind that has releases to tell them apart by. */
    default List<Preinstalled> preinstalled(Host host) {
        return List.of();
    }

    /** The release in a folder that has no receipt, if it holds a toolchain of this kind. */
    default Optional<Version> versionAt(Path home) {
        return Optional.empty();
    }

    /** What a request asks for that an administrator's installation does not have. */
    default List<String> lacking(Path home, ToolchainRequest request, Host host) {
        return request.components();
    }

    /** Whether an installed release is one that a version asks for. */
    default boolean isRelease(Version wanted, Version installed, Platform platform) {
        return wanted.includes(installed);
    }

    /** Whether the store can answer a request for good, so that no source need be asked for something newer. */
    default boolean isSettled(ToolchainRequest request) {
        return request.wanted().isExact();
    }

    /** Whether a release can compile for all these architectures. */
    default boolean supports(Version release, List<String> architectures) {
        return release.compilesFor(architectures);
    }

    /** Whether a toolchain in the store can stand in for what a source would plan, its version aside. */
    boolean serves(StoreEntry installed, ToolchainRequest request);

    /** Rises when a source's archives are put together in a better way, so that stores make their toolchains again. */
    default int revision(Source source) {
        return 1;
    }

    /** The folders on the vendor's servers that a mirror replaces. */
    List<String> vendorAddresses();

    /**
     * Adds what the request's libraries bring.
     *
     * @param stored the components of the toolchain's receipt or plan; none for an administrator's
     */
    default Toolchain withLibraries(Toolchain toolchain, ToolchainRequest request, List<String> stored, Host host) {
        return toolchain;
    }

    /** Empty for a kind that has no host compiler. */
    default Optional<HostCompilerRules> hostCompilerRules(Toolchain toolchain, Host host) {
        return Optional.empty();
    }

    /** What about this machine would make a build with the toolchain fail, each with its remedy. */
    default List<String> warnings(Toolchain toolchain, Host host, List<Card> cards) throws InterruptedException {
        return List.of();
    }

    /** Adds what is particular to this kind. */
    void describe(Path home, Version release, EnvironmentBuilder variables);
}
