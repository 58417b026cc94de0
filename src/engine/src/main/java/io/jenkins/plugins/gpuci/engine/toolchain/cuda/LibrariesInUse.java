package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.source.EnvironmentBuilder;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds to a toolkit the versions of the libraries that were asked for, and the variables that make a build find them. */
record LibrariesInUse(Toolchain cuda, Host host) {
    /** @param stored the components of the toolkit's receipt or plan; none for an administrator's */
    Toolchain of(Set<CudaLibrary> asked, List<String> stored) {
        Path home = Path.of(cuda.home());
        Map<CudaLibrary, String> versions = new EnumMap<>(CudaLibrary.class);
        for (CudaLibrary library : asked) {
            Optional.ofNullable(CudaLibrary.among(stored).get(library))
                    .or(() -> new SystemLibraries(home, host).releaseOf(library))
                    .ifPresent(release -> versions.put(library, release.toString()));
        }
        return asked.isEmpty() ? cuda : cuda.withLibraries(versions, environment(home, versions));
    }

    /** nvcc and CMake search the toolkit anyway. Programs that only call a library are often built without either. */
    private Environment environment(Path home, Map<CudaLibrary, String> versions) {
        EnvironmentBuilder variables = new EnvironmentBuilder(cuda.environment());
        variables.set(
                "GPU_CI_CUDA_LIBRARIES",
                versions.entrySet().stream()
                        .map(each -> each.getKey().id() + "@" + each.getValue())
                        .collect(Collectors.joining(",")));
        if (variables.os() == Os.WINDOWS) {
            variables.prepend("INCLUDE", home.resolve("include"));
            variables.prepend("LIB", home.resolve("lib/x64"));
            variables.prepend("CMAKE_LIBRARY_PATH", home.resolve("lib/x64"));
        } else {
            // Unlike CPATH, these come after a project's own -isystem, and keep the headers' warnings quiet.
            variables.prepend("C_INCLUDE_PATH", home.resolve("include"));
            variables.prepend("CPLUS_INCLUDE_PATH", home.resolve("include"));
            CxxRuntime.neededFrom(home, host).ifPresent(runtime -> {
                variables.prepend("LIBRARY_PATH", runtime);
                variables.prepend("LD_LIBRARY_PATH", runtime);
            });
        }
        return variables.environment();
    }
}
