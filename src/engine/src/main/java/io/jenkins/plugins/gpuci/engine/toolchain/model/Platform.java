package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Names;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import java.util.Locale;

/** The machines that toolchains are published for, under NVIDIA's names. */
public enum Platform {
    LINUX_X86_64,
    LINUX_SBSA,
    /** Jetson up to JetPack 6. Later releases use the archives for Arm servers. */
    LINUX_AARCH64,
    WINDOWS_X86_64;

    public static Platform parse(String text) throws GpuCiException {
        return Names.choose("platform", text, values(), Platform::id);
    }

    public static Platform of(Host host) throws GpuCiException {
        String processor = System.getProperty("os.arch");
        if (host.os() != Os.MACOS && (processor.equals("amd64") || processor.equals("x86_64"))) {
            return host.os() == Os.WINDOWS ? WINDOWS_X86_64 : LINUX_X86_64;
        }
        if (host.os() == Os.LINUX && processor.equals("aarch64")) {
            return SystemFiles.firstLine(host.path("/etc/nv_tegra_release"))
                            .filter(line -> line.matches("# R3[0-6] .*"))
                            .isPresent()
                    ? LINUX_AARCH64
                    : LINUX_SBSA;
        }
        throw new GpuCiException(
                "No GPU toolchain is published for " + host.os().id() + " on " + processor
                        + ". Use an agent with Linux (x86-64 or Arm) or Windows (x86-64).");
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replaceFirst("_", "-");
    }

    public Os os() {
        return this == WINDOWS_X86_64 ? Os.WINDOWS : Os.LINUX;
    }

    public boolean isArm() {
        return this == LINUX_SBSA || this == LINUX_AARCH64;
    }
}
