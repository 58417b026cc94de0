package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.EnvironmentBuilder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.HostCompilerRules;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.PreinstalledFinder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ToolchainFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Receipt;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StoreEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** ROCm: its sources, its layout and its variables. */
public final class RocmFamily implements ToolchainFamily {
    @Override
    public Map<Source, InstallPlan.Provider> providers() {
        return Map.of(Source.VENDOR, new AmdReleases(), Source.DISTRO, new DistroRocm());
    }

    @Override
    public int revision(Source source) {
        return source == Source.DISTRO ? DistroLayout.REVISION : 1;
    }

    @Override
    public List<String> vendorAddresses() {
        return Stream.concat(
                        Stream.of(AmdApt.BASE, HipSdkInstaller.BASE),
                        Stream.concat(AmdFolder.TARBALLS.stream(), AmdFolder.REPOSITORIES.stream())
                                .map(AmdFolder::url))
                .toList();
    }

    /** The HIP SDK's folder has only the first two parts of its release. */
    @Override
    public boolean isRelease(Version wanted, Version installed, Platform platform) {
        return wanted.includes(platform.os() == Os.WINDOWS ? HipSdkInstaller.inFull(installed) : installed);
    }

    @Override
    public boolean serves(StoreEntry installed, ToolchainRequest request) {
        return new RocmContents(installed.home()).serve(request, installed.receipt());
    }

    @Override
    public List<Preinstalled> preinstalled(Host host) {
        Stream<Path> usual = host.os() == Os.WINDOWS
                ? PreinstalledFinder.fromVariable(host, "ProgramFiles", "AMD/ROCm")
                        .flatMap(folder -> PreinstalledFinder.named(folder, ""))
                : Stream.concat(
                        PreinstalledFinder.named(host.path("/opt"), "rocm"),
                        PreinstalledFinder.named(host.path("/opt/rocm"), "core-"));
        Stream<Path> named =
                Stream.of("ROCM_PATH", "HIP_PATH").flatMap(name -> PreinstalledFinder.fromVariable(host, name, ""));
        return PreinstalledFinder.among(Stream.concat(named, usual), Kind.ROCM, this);
    }

    @Override
    public Optional<Version> versionAt(Path home) {
        if (!hasCompiler(home)) {
            return Optional.empty();
        }
        return PreinstalledFinder.search(home.resolve(".info/version"), "^(\\S+)")
                .flatMap(Version::leading)
                .or(() -> Version.leading(Folders.name(home).replaceFirst("^(rocm|core)-", "")));
    }

    static boolean hasCompiler(Path home) {
        return PreinstalledFinder.hasAny(home, "bin/hipcc", "bin/hipcc.exe", "bin/hipcc.bat", "bin/hipcc.bin.exe")
                // AMD has deprecated hipcc. Its older releases have amdclang++ with no HIP too.
                || PreinstalledFinder.hasAny(home, "bin/amdclang++", "lib/llvm/bin/amdclang++.exe")
                        && PreinstalledFinder.hasAny(home, "include/hip");
    }

    @Override
    public List<String> lacking(Path home, ToolchainRequest request, Host host) {
        return new RocmContents(home).lacking(request, versionAt(home).orElseThrow());
    }

    @Override
    public void describe(Path home, Version release, EnvironmentBuilder variables) {
        boolean windows = variables.os() == Os.WINDOWS;
        Path clang = home.resolve(windows ? windowsClangFolder(home) : "llvm/bin");
        variables.set("ROCM_HOME", home);
        // Many projects append /opt/rocm to CMAKE_PREFIX_PATH, which outranks the environment's. This outranks both.
        variables.set("hip_ROOT", home);
        // As AMD's installer sets it, and as build scripts that append to it expect.
        variables.set("HIP_PATH", variables.text(home) + (windows ? "\\" : ""));
        // Otherwise hipcc calls nvcc wherever there is one.
        variables.set("HIP_PLATFORM", "amd");
        variables.set("HIP_CLANG_PATH", clang);
        variables.set("HIPCXX", clang.resolve(variables.os().executable("clang++")));
        Stream.of("amdgcn/bitcode", "lib/llvm/amdgcn/bitcode")
                .map(home::resolve)
                .filter(Files::isDirectory)
                .findFirst()
                .ifPresent(bitcode -> {
                    variables.set("HIP_DEVICE_LIB_PATH", bitcode);
                    variables.set("DEVICE_LIB_PATH", bitcode);
                });
        if (!windows) {
            variables.prepend("LD_LIBRARY_PATH", home.resolve("lib"));
            variables.prepend("LIBRARY_PATH", home.resolve("lib"));
        }
        // Unpacking registers neither Perl modules nor the OpenCL driver, as a package manager would have.
        if (Receipt.isIn(home) && PreinstalledFinder.hasAny(home, "share/perl5")) {
            variables.prepend("PERL5LIB", home.resolve("share/perl5"));
        }
        // The "file" that comes with Debian's hipcc, where the machine has none, looks for this in /usr.
        if (Receipt.isIn(home) && PreinstalledFinder.hasAny(home, "share/misc/magic.mgc")) {
            variables.set("MAGIC", home.resolve("share/misc/magic.mgc"));
        }
        Stream.of("lib/opencl/libamdocl64.so", "lib/libamdocl64.so")
                .map(home::resolve)
                .filter(driver -> Receipt.isIn(home) && Files.exists(driver))
                .findFirst()
                .ifPresent(driver -> variables.prepend("OCL_ICD_FILENAMES", driver));
    }

    @Override
    public Optional<HostCompilerRules> hostCompilerRules(Toolchain toolchain, Host host) {
        return Optional.of(new HipHostCompiler(toolchain, host));
    }

    @Override
    public List<String> warnings(Toolchain toolchain, Host host, List<Card> cards) throws InterruptedException {
        Path home = Path.of(toolchain.home());
        List<String> warnings = new ArrayList<>(new HostLibraries(host).warnings(home));
        new HipHostCompiler(toolchain, host).warning().ifPresent(warnings::add);
        if (host.os() == Os.LINUX
                && toolchain.home().contains(" ")
                && PreinstalledFinder.hasAny(home, "bin/hipcc.pl")) {
            warnings.add("This release's hipcc script fails in a path with spaces, such as " + home
                    + ". Use CMake's HIP language or $HIPCXX, or move the store.");
        }
        return warnings;
    }

    /** The tarballs keep clang apart; the HIP SDK has it beside hipcc. */
    private static String windowsClangFolder(Path home) {
        return PreinstalledFinder.hasAny(home, "lib/llvm/bin") ? "lib/llvm/bin" : "bin";
    }
}
