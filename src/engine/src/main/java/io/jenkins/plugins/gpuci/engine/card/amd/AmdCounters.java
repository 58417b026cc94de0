package io.jenkins.plugins.gpuci.engine.card.amd;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What amdgpu counts for the device behind a card. A first partition's device is the whole card, so neither count is its
 * own. An APU's counts its work, but only the little memory that is set aside for graphics.
 */
record AmdCounters(Path device, String renderMinor, boolean countsWork, boolean countsMemory) {
    static final String RENDER_NODE = "/dev/dri/renderD";

    static Optional<String> renderNodeOf(Card card) {
        return card.access().deviceFiles().stream()
                .filter(file -> file.startsWith(RENDER_NODE))
                .findFirst();
    }

    static Optional<AmdCounters> of(Host host, Card card) {
        return renderNodeOf(card)
                .map(file -> file.substring(RENDER_NODE.length()))
                .map(minor -> {
                    Path device = host.path("/sys/class/drm/renderD" + minor + "/device");
                    Optional<Double> ratio = mebibytes(device.resolve("mem_info_vram_total"))
                            .filter(total -> card.memoryMiB() != null)
                            .map(total -> (double) total / card.memoryMiB());
                    return new AmdCounters(
                            device, minor, ratio.orElse(1.0) < 1.1, Math.abs(ratio.orElse(0.0) - 1) < 0.1);
                });
    }

    CardSample read(String cardId) {
        Optional<Integer> busy = countsWork
                ? SystemFiles.firstLine(device.resolve("gpu_busy_percent"))
                        .filter(text -> text.matches("\\d{1,3}"))
                        .map(Integer::valueOf)
                : Optional.empty();
        return new CardSample(
                cardId, System.currentTimeMillis(), busy.orElse(null), usedMiB().orElse(null));
    }

    Optional<Integer> usedMiB() {
        return countsMemory ? mebibytes(device.resolve("mem_info_vram_used")) : Optional.empty();
    }

    /** A count that has wrapped below zero has twenty digits, and is passed over. */
    static Optional<Integer> mebibytes(Path file) {
        return SystemFiles.firstLine(file)
                .filter(bytes -> bytes.matches("\\d{1,15}"))
                .map(bytes -> (int) (Long.parseLong(bytes) >> 20));
    }
}
