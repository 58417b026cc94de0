package io.jenkins.plugins.gpuci.engine.gpu;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;

/** Describes a Jetson's GPU, of which {@code nvidia-smi} knows little. It has no memory or PCI address of its own. */
final class Jetson {
    private Jetson() {}

    /** @param index its place in the listing, which selects it, since CUDA takes no UUID without the prefix */
    static Card card(Host host, NvidiaListing listing, NvidiaReading reading, int index) {
        return new Card(
                        Vendor.NVIDIA,
                        listing.uuid(),
                        listing.name(),
                        reading.arch().orElse(listing.name().startsWith("Orin") ? "sm_87" : null),
                        null,
                        reading.driverVersion()
                                .or(() -> SystemFiles.firstLine(host.path("/sys/module/nvidia/version")))
                                .orElse(null),
                        null,
                        null,
                        Access.by(listing.uuid().startsWith("GPU-") ? listing.uuid() : Integer.toString(index)),
                        reading.fault().orElse(null))
                .with(Trait.JETSON);
    }
}
