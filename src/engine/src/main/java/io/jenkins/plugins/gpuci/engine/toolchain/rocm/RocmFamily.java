package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Family;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Installations;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Provider;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Variables;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** ROCm: its sources, its layout and its variables. */
public final class RocmFamily implements Family {
    @Override
    public Optional<Provider> provider(Source source) {
        return Optional.empty();
    }

    @Override
    public List<Preinstalled> preinstalled(Host host) {
        Stream<Path> usual = host.os() == Os.WINDOWS
                ? Installations.fromVariable(host, "ProgramFiles", "AMD/ROCm")
                        .flatMap(folder -> Installations.named(folder, ""))
                : Stream.concat(
                        Installations.named(host.path("/opt"), "rocm"),
                        Installations.named(host.path("/opt/rocm"), "core-"));
        Stream<Path> named =
                Stream.of("ROCM_PATH", "HIP_PATH").flatMap(name -> Installations.fromVariable(host, name, ""));
        return Installations.among(Stream.concat(named, usual), Kind.ROCM, this);
    }

    @Override
    public Optional<Version> versionAt(Path home) {
        if (!hasCompiler(home)) {
            return Optional.empty();
        }
        return Installations.search(home.resolve(".info/version"), "^(\\S+)")
                .flatMap(Version::leading)
                .or(() -> Version.leading(Folders.name(home).replaceFirst("^(rocm|core)-", "")));
    }

    static boolean hasCompiler(Path home) {
        return Installations.hasAny(home, "bin/hipcc", "bin/hipcc.exe", "bin/hipcc.bat", "bin/hipcc.bin.exe");
    }

    @Override
    public boolean hasComponent(Path home, String component) {
        return Installations.hasAny(home, "lib/cmake/" + component, "include/" + component, "bin/" + component);
    }

    @Override
    public void describe(Path home, Version release, Variables variables) {
        boolean windows = variables.os() == Os.WINDOWS;
        // The HIP SDK for Windows has clang beside hipcc.
        Path clang = home.resolve(
                windows && !Installations.hasAny(home, "lib/llvm/bin") ? "bin" : windows ? "lib/llvm/bin" : "llvm/bin");
        variables.set("ROCM_HOME", home);
        // As AMD's installer sets it, and as build scripts that append to it expect.
        variables.set("HIP_PATH", variables.text(home) + (windows ? "\\" : ""));
        // Otherwise hipcc calls nvcc wherever there is one.
        variables.set("HIP_PLATFORM", "amd");
        variables.set("HIP_CLANG_PATH", clang);
        variables.set("HIPCXX", clang.resolve(variables.os().executable("clang++")));
        Path bitcode = home.resolve(
                Installations.hasAny(home, "lib/llvm/amdgcn/bitcode") ? "lib/llvm/amdgcn/bitcode" : "amdgcn/bitcode");
        variables.set("HIP_DEVICE_LIB_PATH", bitcode);
        variables.set("DEVICE_LIB_PATH", bitcode);
        if (!windows) {
            variables.prepend("LD_LIBRARY_PATH", home.resolve("lib"));
            variables.prepend("LIBRARY_PATH", home.resolve("lib"));
        }
    }
}
