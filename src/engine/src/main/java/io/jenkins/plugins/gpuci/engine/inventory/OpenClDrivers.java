package io.jenkins.plugins.gpuci.engine.inventory;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Whether an OpenCL driver is registered where the loader looks. */
final class OpenClDrivers {
    /** Current Windows drivers register with their display adapter instead of under Khronos's key. */
    private static final String DISPLAY_ADAPTERS =
            "HKLM\\SYSTEM\\CurrentControlSet\\Control\\Class\\{4d36e968-e325-11ce-bfc1-08002be10318}";

    private static final Duration REGISTRY_DEADLINE = Duration.ofSeconds(5);

    private OpenClDrivers() {}

    static boolean registered(Host host) throws IOException, InterruptedException {
        return switch (host.os()) {
            case LINUX -> hasIcdFile(host);
            case MACOS -> Files.exists(host.path("/System/Library/Frameworks/OpenCL.framework"));
            case WINDOWS -> registryNamesDll(host, "HKLM\\SOFTWARE\\Khronos\\OpenCL\\Vendors")
                    || registryNamesDll(host, DISPLAY_ADAPTERS, "/s", "/v", "OpenCLDriverName");
        };
    }

    private static boolean hasIcdFile(Host host) {
        File vendors = host.variable("OCL_ICD_VENDORS")
                .map(File::new)
                .orElse(host.path("/etc/OpenCL/vendors").toFile());
        File[] drivers = vendors.listFiles(file -> file.getName().endsWith(".icd") && file.length() > 0);
        return drivers != null && drivers.length > 0;
    }

    private static boolean registryNamesDll(Host host, String... query) throws IOException, InterruptedException {
        Optional<Path> reg = host.which("reg");
        if (reg.isEmpty()) {
            return false;
        }
        List<String> command = new ArrayList<>(List.of(reg.get().toString(), "query"));
        command.addAll(List.of(query));
        String output = new Command(command, host.environment(), REGISTRY_DEADLINE)
                .run()
                .output();
        return output.toLowerCase(Locale.ROOT).contains(".dll");
    }
}
