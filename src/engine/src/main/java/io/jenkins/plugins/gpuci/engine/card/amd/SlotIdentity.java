package io.jenkins.plugins.gpuci.engine.card.amd;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** An id for a card that has no serial number: its machine and its PCI slot. */
final class SlotIdentity {
    private SlotIdentity() {}

    static String of(Host host, String busId) {
        // Cloned machines share a machine id, and unconfigured ones a name, but seldom both.
        String machine = SystemFiles.firstLine(host.path("/etc/machine-id")).orElse("")
                + host.variable("COMPUTERNAME")
                        .or(() -> SystemFiles.firstLine(host.path("/proc/sys/kernel/hostname")))
                        .orElse("");
        String digest =
                UUID.nameUUIDFromBytes(machine.getBytes(StandardCharsets.UTF_8)).toString();
        return "AMD-" + digest.substring(digest.lastIndexOf('-') + 1) + "-" + busId;
    }
}
