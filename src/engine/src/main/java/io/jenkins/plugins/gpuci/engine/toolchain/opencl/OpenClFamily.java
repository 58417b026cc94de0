package io.jenkins.plugins.gpuci.engine.toolchain.opencl;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.EnvironmentBuilder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.PreinstalledFinder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ToolchainFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StoreEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** OpenCL: its sources, its layout and its variables. A system's own is of no particular Khronos release. */
public final class OpenClFamily implements ToolchainFamily {
    /** Holds the registration of a driver that came with the toolchain. */
    static final String VENDORS = "etc/OpenCL/vendors";

    @Override
    public Map<Source, InstallPlan.Provider> providers() {
        return Map.of(Source.VENDOR, new KhronosSources(), Source.CONDA_FORGE, new CondaOpenCl());
    }

    @Override
    public Optional<Version> versionAt(Path home) {
        return PreinstalledFinder.hasAny(home, "include/CL/cl.h") ? Optional.of(Version.LATEST) : Optional.empty();
    }

    /** The driver compiles kernels, as they run. */
    @Override
    public boolean supports(Version release, List<String> architectures) {
        return true;
    }

    /** PoCL hides the machine's own drivers, so it is never there unasked. */
    @Override
    public boolean serves(StoreEntry installed, ToolchainRequest request) {
        return installed.receipt().components().equals(request.components());
    }

    @Override
    public List<String> vendorAddresses() {
        return List.of(KhronosSources.BASE);
    }

    @Override
    public void describe(Path home, Version release, EnvironmentBuilder variables) {
        variables.set("GPU_CI_OPENCL_INCLUDE", home.resolve("include"));
        variables.set("GPU_CI_OPENCL_LIBRARY", home.resolve(library(variables.os())));
        if (variables.os() == Os.LINUX) {
            // Searched before the system folders, among which CMake puts CUDA's with its own cl.h.
            variables.prepend("CPATH", home.resolve("include"));
            variables.prepend("LD_LIBRARY_PATH", home.resolve("lib"));
            variables.prepend("LIBRARY_PATH", home.resolve("lib"));
        }
        if (PreinstalledFinder.hasAny(home, VENDORS)) {
            variables.set("OCL_ICD_VENDORS", home.resolve(VENDORS));
        }
    }

    @Override
    public List<String> warnings(Toolchain toolchain, Host host, List<Card> cards) {
        return cards.isEmpty() || cards.stream().anyMatch(card -> card.has(Trait.OPENCL))
                ? List.of()
                : List.of("No card of this agent has its OpenCL driver registered, so no kernel runs on one, even in a"
                        + " lease. Ask for the label " + Trait.OPENCL.label() + " to get a card that has.");
    }

    static String library(Os os) {
        return os == Os.WINDOWS ? "lib/OpenCL.lib" : "lib/libOpenCL.so";
    }
}
