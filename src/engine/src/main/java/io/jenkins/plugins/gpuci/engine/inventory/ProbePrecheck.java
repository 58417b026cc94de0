package io.jenkins.plugins.gpuci.engine.inventory;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Whether a probe could find anything on a machine. Most agents have nothing, and each would otherwise fetch the code of
 * every probe from the controller as it connects. A probe that looks in a new place must be given a sign here.
 */
final class ProbePrecheck {
    private static final List<String> PATHS =
            List.of("/sys/class/kfd", "/dev/dxg", "/usr/local/nvidia", "/usr/lib/wsl", "/etc/OpenCL");
    private static final List<String> VARIABLES =
            List.of("CUDA_PATH", "ROCM_PATH", "HIP_PATH", "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES");

    private ProbePrecheck() {}

    static boolean anyOn(Host host) {
        return host.os() != Os.LINUX
                || host.which("nvidia-smi").isPresent()
                || VARIABLES.stream().anyMatch(host.environment()::containsKey)
                || PATHS.stream().map(host::path).anyMatch(Files::exists)
                || Stream.of("/usr/local", "/opt")
                        .flatMap(folder ->
                                Stream.ofNullable(host.path(folder).toFile().list()))
                        .flatMap(Arrays::stream)
                        .anyMatch(name -> name.startsWith("cuda") || name.startsWith("rocm"));
    }
}
