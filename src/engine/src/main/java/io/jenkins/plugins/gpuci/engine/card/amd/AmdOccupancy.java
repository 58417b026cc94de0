package io.jenkins.plugins.gpuci.engine.card.amd;

import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.Occupant;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import io.jenkins.plugins.gpuci.engine.host.process.ProcFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What Linux tells of an AMD card's memory: amdgpu counts it for the device, and KFD for each compute process. */
record AmdOccupancy(Host host, AmdCounters counters) {
    private static final String KFD = "/sys/class/kfd/kfd";

    /** The kernel gives the machine's own pid namespace this fixed number. */
    private static final String FIRST_PID_NAMESPACE = "pid:[4026531836]";

    Optional<Occupancy> read() {
        Optional<Integer> ofDevice = counters.usedMiB();
        Optional<String> gpuId = gpuId(counters.renderMinor());
        if (ofDevice.isEmpty() && gpuId.isEmpty()) {
            return Optional.empty();
        }
        List<Occupant> occupants = gpuId.map(this::occupants).orElse(List.of());
        int used = Math.max(
                ofDevice.orElse(0),
                occupants.stream().mapToInt(Occupant::knownMiB).sum());
        return Optional.of(new Occupancy(used, Occupancy.isIdle(used) ? List.of() : occupants));
    }

    private Optional<String> gpuId(String renderMinor) {
        return numbered(host.path(KFD + "/topology/nodes")).stream()
                .filter(node ->
                        SystemFiles.lines(node.resolve("properties")).contains("drm_render_minor " + renderMinor))
                .flatMap(node -> SystemFiles.firstLine(node.resolve("gpu_id")).stream())
                .findFirst();
    }

    /** Every compute process has a file for every card, whether or not it uses that one. */
    private List<Occupant> occupants(String gpuId) {
        return numbered(host.path(KFD + "/proc")).stream()
                .flatMap(folder -> AmdCounters.mebibytes(folder.resolve("vram_" + gpuId))
                        .filter(held -> held > 0)
                        .map(held -> occupant(Long.parseLong(folder.toFile().getName()), held))
                        .stream())
                .toList();
    }

    /** KFD gives the machine's pids, which in a container belong to other processes or to none. */
    private Occupant occupant(long pid, int memoryMiB) {
        return inOwnPidNamespace()
                ? new Occupant(pid, null, memoryMiB, null)
                : Occupant.running(pid, ProcFiles.name(pid).orElse(""), memoryMiB);
    }

    private boolean inOwnPidNamespace() {
        try {
            return !FIRST_PID_NAMESPACE.equals(
                    Files.readSymbolicLink(host.path("/proc/self/ns/pid")).toString());
        } catch (IOException noNamespaces) {
            return false;
        }
    }

    private static List<Path> numbered(Path folder) {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(name -> name.matches("\\d{1,10}"))
                .map(folder::resolve)
                .toList();
    }
}
