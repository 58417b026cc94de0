package io.jenkins.plugins.gpuci.engine.gpu;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import java.nio.file.Path;
import java.util.Optional;

/** The name that an AMD card is sold under, which the KFD topology does not hold. */
final class AmdModels {
    private AmdModels() {}

    /** Server cards carry their own name. For the others, libdrm has a table by device and revision. */
    static Optional<String> nameOf(Host host, KfdNode node) {
        Path folder = node.device(host);
        return SystemFiles.firstLine(folder.resolve("product_name"))
                .or(() -> SystemFiles.firstLine(folder.resolve("revision"))
                        .flatMap(revision -> lookUp(host, node.get("device_id"), revision.replace("0x", ""))));
    }

    private static Optional<String> lookUp(Host host, long device, String revision) {
        return SystemFiles.lines(host.path("/usr/share/libdrm/amdgpu.ids")).stream()
                .map(line -> line.split(",\\s+", 3))
                .filter(row -> row.length == 3)
                .filter(row -> row[0].equalsIgnoreCase(Long.toHexString(device)) && row[1].equalsIgnoreCase(revision))
                .map(row -> row[2])
                .findFirst();
    }
}
