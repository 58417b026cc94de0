package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * glibc 2.41 added {@code cospi}, and 2.42 {@code rsqrt}, both {@code noexcept}. CUDA had long declared them without.
 * The two headers decide, not their versions: NVIDIA mended one function at a time, and administrators patch theirs.
 */
record MathClash(Toolchain cuda, Host host) {
    private static final List<String> FUNCTIONS = List.of("cospi", "rsqrt");

    Optional<String> description() {
        String glibc = SystemLibraries.headers(host)
                .map(folder -> text(folder.resolve("bits/mathcalls.h")))
                .collect(Collectors.joining());
        return FUNCTIONS.stream()
                .filter(function -> glibc.contains("(" + function + ","))
                .filter(function -> text(Path.of(cuda.home(), "include/crt/math_functions.h"))
                        .contains(" " + function + "(double x);"))
                .findFirst()
                .map(function ->
                        "CUDA " + cuda.version() + " declares " + function + " differently from this machine's glibc");
    }

    private static String text(Path header) {
        return String.join("\n", SystemFiles.lines(header));
    }
}
