package io.jenkins.plugins.gpuci.engine.toolchain.model;

import java.io.Serializable;

/**
 * A toolchain that the machine's administrator installed.
 *
 * @param version as exact as its files tell: {@code 12.1.1}, or only {@code 13.0}
 */
public record Preinstalled(Kind kind, String version, String home) implements Serializable {
    public Version release() {
        return Version.leading(version).orElseThrow();
    }

    /** Its node label: {@code cuda-12.1} or {@code rocm-6.0.2}. */
    public String label() {
        return kind.id() + "-" + (kind == Kind.CUDA ? release().first(2) : release());
    }
}
