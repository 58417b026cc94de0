package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.EnvironmentBuilder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.HostCompilerRules;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.PreinstalledFinder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ToolchainFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StoreEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** CUDA: its sources, its layout and its variables. */
public final class CudaFamily implements ToolchainFamily {
    @Override
    public Map<Source, InstallPlan.Provider> providers() {
        return Map.of(Source.VENDOR, new NvidiaRedistributables(Set.of()), Source.CONDA_FORGE, new CondaCuda());
    }

    @Override
    public List<Preinstalled> preinstalled(Host host) {
        Stream<Path> usual = host.os() == Os.WINDOWS
                ? PreinstalledFinder.fromVariable(host, "ProgramFiles", "NVIDIA GPU Computing Toolkit/CUDA")
                        .flatMap(folder -> PreinstalledFinder.named(folder, "v"))
                : Stream.concat(
                        PreinstalledFinder.named(host.path("/usr/local"), "cuda"),
                        PreinstalledFinder.named(host.path("/opt"), "cuda"));
        return PreinstalledFinder.among(
                Stream.concat(PreinstalledFinder.fromVariable(host, "CUDA_PATH", ""), usual), Kind.CUDA, this);
    }

    @Override
    public Optional<Version> versionAt(Path home) {
        if (!PreinstalledFinder.hasAny(home, "bin/nvcc", "bin/nvcc.exe")) {
            return Optional.empty();
        }
        return PreinstalledFinder.search(
                        home.resolve("version.json"), "\"cuda\"\\s*:\\s*\\{[^}]*\"version\"\\s*:\\s*\"(.*?)\"")
                .flatMap(Version::leading)
                .or(() -> PreinstalledFinder.search(
                                home.resolve("include/cuda.h"), "#define\\s+CUDA_VERSION\\s+(\\d{4,5})")
                        .map(Integer::parseInt)
                        .map(number -> Version.of(number / 1000, number % 1000 / 10)))
                .or(() -> Version.leading(Folders.name(home).replaceFirst("^(cuda-|v)", "")));
    }

    @Override
    public List<String> lacking(Path home, ToolchainRequest request, Host host) {
        SystemLibraries own = new SystemLibraries(home, host);
        return Stream.concat(
                        WantedLibrary.in(request).stream()
                                .filter(wanted -> own.releaseOf(wanted.library())
                                        .filter(wanted::includes)
                                        .isEmpty())
                                .map(WantedLibrary::toString),
                        CudaComponents.named(request).stream().filter(name -> !CudaComponents.isIn(home, name)))
                .toList();
    }

    @Override
    public boolean isSettled(ToolchainRequest request) {
        return request.wanted().isExact()
                && request.libraries().values().stream().allMatch(Version::isExact);
    }

    @Override
    public boolean serves(StoreEntry installed, ToolchainRequest request) {
        List<String> stored = installed.receipt().components();
        Map<CudaLibrary, Version> libraries = CudaLibrary.among(stored);
        return CudaComponents.named(request).stream()
                        .allMatch(name -> stored.contains(name) || CudaComponents.isIn(installed.home(), name))
                && WantedLibrary.in(request).stream()
                        .allMatch(wanted -> libraries.containsKey(wanted.library())
                                && wanted.includes(libraries.get(wanted.library())));
    }

    @Override
    public List<String> vendorAddresses() {
        return Stream.concat(
                        Stream.of(NvidiaRedistributables.BASE, NcclArchives.OLD_RELEASES),
                        Stream.of(CudaLibrary.values()).map(NvidiaLibraries::vendorAddress))
                .toList();
    }

    @Override
    public Toolchain withLibraries(Toolchain toolchain, ToolchainRequest request, List<String> stored, Host host) {
        return new LibrariesInUse(toolchain, host).of(request.libraries().keySet(), stored);
    }

    @Override
    public Optional<HostCompilerRules> hostCompilerRules(Toolchain toolchain, Host host) {
        return Optional.of(new NvccHostCompiler(toolchain, host));
    }

    @Override
    public void describe(Path home, Version release, EnvironmentBuilder variables) {
        for (String name : List.of("CUDA_HOME", "CUDA_ROOT", "CUDAToolkit_ROOT")) {
            variables.set(name, home);
        }
        variables.set("CUDACXX", home.resolve("bin").resolve(variables.os().executable("nvcc")));
        if (variables.os() == Os.WINDOWS) {
            // NVIDIA's MSBuild files find the toolkit through this one.
            variables.set("CUDA_PATH_V" + release.part(0) + "_" + release.part(1), home);
            variables.prepend("PATH", home.resolve("bin/x64"));
        } else {
            variables.prepend("LD_LIBRARY_PATH", home.resolve("lib64"));
            variables.prepend("LIBRARY_PATH", home.resolve("lib64"));
            // For linking only: at run time the stub would hide the real driver.
            variables.prepend("LIBRARY_PATH", home.resolve("lib64/stubs"));
            // NVIDIA's installers put Thrust's and CUB's CMake files there, and on Debian CMake searches no lib64.
            if (PreinstalledFinder.hasAny(home, "lib64/cmake")) {
                variables.prepend("CMAKE_PREFIX_PATH", home.resolve("lib64/cmake"));
            }
        }
    }

    @Override
    public List<String> warnings(Toolchain toolchain, Host host, List<Card> cards) throws InterruptedException {
        return new CudaAdvice(
                        toolchain, host.withEnvironment(toolchain.environment().applyTo(host.environment())))
                .warnings(cards);
    }

    /** Checks a tree, and gives it the layout that nvcc expects. */
    static void complete(Tree tree, ToolchainRequest request, Platform platform) throws GpuCiException {
        String nvcc = "bin/" + platform.os().executable("nvcc");
        if (!tree.has(nvcc)) {
            throw new GpuCiException("The CUDA archives hold no " + nvcc + ". Check the mirror's copies.");
        }
        for (CudaLibrary library : request.libraries().keySet()) {
            if (!tree.has("include/" + library.versionHeader())) {
                throw new Unavailable("its " + library.displayName() + " has no include/" + library.versionHeader());
            }
        }
        if (platform.os() == Os.LINUX) {
            tree.link("lib64", "lib");
        }
    }

    /** Those of some releases that support the request's architectures, and at least one. */
    static List<Version> supporting(List<Version> releases, ToolchainRequest request) throws Unavailable {
        List<Version> supporting = releases.stream()
                .filter(release -> release.compilesFor(request.architectures()))
                .toList();
        if (supporting.isEmpty()) {
            throw new Unavailable("its CUDA " + request.version() + " cannot compile for architecture "
                    + String.join(" and ", request.architectures()));
        }
        return supporting;
    }
}
