package io.jenkins.plugins.gpuci.engine.card.amd;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A folder of the kernel's KFD topology: a processor, a card or a partition. Its numbers are unsigned. */
record KfdNode(Path folder, Map<String, Long> properties) {
    private static final long AMD = 0x1002;
    private static final int PCI_FUNCTION_BITS = 7;

    static KfdNode read(Path folder) throws IOException {
        KfdNode node = new KfdNode(folder, readProperties(folder.resolve("properties")));
        if (!node.properties.containsKey("simd_count")) {
            throw new GpuCiException("it has no simd_count");
        }
        return node;
    }

    private static Map<String, Long> readProperties(Path file) throws IOException {
        Map<String, Long> properties = new HashMap<>();
        for (String line : Files.readAllLines(file, StandardCharsets.ISO_8859_1)) {
            String[] words = line.strip().split("\\s+");
            try {
                if (words.length == 2) {
                    properties.put(words[0], Long.parseUnsignedLong(words[1]));
                }
            } catch (NumberFormatException e) {
                throw new GpuCiException("\"" + line + "\" is not a name and a number", e);
            }
        }
        return properties;
    }

    long get(String property) {
        return properties.getOrDefault(property, 0L);
    }

    boolean isAmdGpu() {
        return get("simd_count") != 0 && get("vendor_id") == AMD;
    }

    /** Null on a kernel too old to say. */
    String arch() {
        long version = get("gfx_target_version");
        return version == 0 ? null : AmdTargets.name(version / 10000, version / 100 % 100, version % 100);
    }

    /** Null on the many consumer cards that have no serial number. */
    String uuid() {
        return get("unique_id") == 0 ? null : "GPU-" + HexFormat.of().toHexDigits(get("unique_id"));
    }

    String busId() {
        long location = get("location_id");
        return String.format(Locale.ROOT, "%04x:%02x:%02x.0", get("domain"), location >> 8, location >> 3 & 0x1f);
    }

    /** The kernel numbers a card's partitions in the function bits of their PCI address. */
    long partition() {
        return get("location_id") & PCI_FUNCTION_BITS;
    }

    String renderName() {
        return "renderD" + (get("drm_render_minor") & 0xffff);
    }

    /** The card's folder in sysfs, which its partitions share. */
    Path device(Host host) {
        Path pci = host.path("/sys/bus/pci/devices").resolve(busId());
        return Files.isDirectory(pci)
                ? pci
                : host.path("/sys/class/drm").resolve(renderName()).resolve("device");
    }

    Integer memoryMiB() throws IOException {
        Path bank = folder.resolve("mem_banks/0/properties");
        long bytes =
                Files.exists(bank) ? readProperties(bank).getOrDefault("size_in_bytes", 0L) : get("local_mem_size");
        return bytes <= 0 ? null : Integer.valueOf((int) (bytes >> 20));
    }

    /** The name that it is sold under. Server cards carry their own, and libdrm has a table of the others. */
    Optional<String> model(Host host) {
        return SystemFiles.firstLine(device(host).resolve("product_name"))
                .or(() -> SystemFiles.firstLine(device(host).resolve("revision"))
                        .flatMap(revision -> lookUp(host, get("device_id"), revision.replace("0x", ""))));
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
