package io.jenkins.plugins.gpuci.engine.toolchain;

import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Finds a machine's cards and the toolchains that its administrator installed. */
public final class MachineProbe {
    private static final List<String> PATHS =
            List.of("/sys/class/kfd", "/dev/dxg", "/usr/local/nvidia", "/usr/lib/wsl", "/etc/OpenCL");
    private static final List<String> VARIABLES =
            List.of("CUDA_PATH", "ROCM_PATH", "HIP_PATH", "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES");

    private MachineProbe() {}

    public static Inventory inventory(Host host) throws InterruptedException {
        return inventory(host, Probe.DEFAULT_DEADLINE);
    }

    public static Inventory inventory(Host host, Duration deadline) throws InterruptedException {
        if (!hasAnySign(host)) {
            return new Inventory(host.os(), Detection.NOTHING, false, List.of());
        }
        return Inventory.take(
                host,
                deadline,
                Toolchains.preinstalled(host).stream()
                        .map(Preinstalled::label)
                        .distinct()
                        .toList());
    }

    /**
     * Most agents have nothing, and each would otherwise fetch the code of every probe from the controller as it
     * connects. A probe that looks in a new place must be given a sign here.
     */
    private static boolean hasAnySign(Host host) {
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
