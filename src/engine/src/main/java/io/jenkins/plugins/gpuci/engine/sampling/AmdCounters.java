package io.jenkins.plugins.gpuci.engine.sampling;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What amdgpu counts for the device behind a card. A first partition's device is the whole card, so neither count is its
 * own. An APU's counts its work, but only the little memory that is set aside for graphics.
 */
record AmdCounters(Path device, boolean countsWork, boolean countsMemory) {
    private static final String RENDER_NODE = "/dev/dri/renderD";

    static Optional<AmdCounters> of(Host host, Card card) {
        return card.access().deviceFiles().stream()
                .filter(file -> file.startsWith(RENDER_NODE))
                .findFirst()
                .map(file -> host.path(file.replace("/dev/dri/", "/sys/class/drm/") + "/device"))
                .map(device -> {
                    Integer total = mebibytes(device.resolve("mem_info_vram_total"));
                    boolean known = total != null && card.memoryMiB() != null;
                    double ratio = known ? (double) total / card.memoryMiB() : 1;
                    return new AmdCounters(device, ratio < 1.1, known && Math.abs(ratio - 1) < 0.1);
                });
    }

    CardSample read(String cardId) {
        return new CardSample(
                cardId,
                System.currentTimeMillis(),
                countsWork ? percent(device.resolve("gpu_busy_percent")) : null,
                countsMemory ? mebibytes(device.resolve("mem_info_vram_used")) : null);
    }

    private static Integer percent(Path file) {
        return SystemFiles.firstLine(file)
                .filter(text -> text.matches("\\d{1,3}"))
                .map(Integer::valueOf)
                .orElse(null);
    }

    private static Integer mebibytes(Path file) {
        return SystemFiles.firstLine(file)
                .filter(bytes -> bytes.matches("\\d{1,15}"))
                .map(bytes -> (int) (Long.parseLong(bytes) >> 20))
                .orElse(null);
    }
}
