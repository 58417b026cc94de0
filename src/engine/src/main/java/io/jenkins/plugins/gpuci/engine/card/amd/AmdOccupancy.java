package io.jenkins.plugins.gpuci.engine.card.amd;

import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.Occupant;
import io.jenkins.plugins.gpuci.engine.host.process.ProcFiles;
import java.util.List;
import java.util.Optional;

/** What Linux tells of an AMD card's memory: amdgpu counts it for the device, and KFD for each compute process. */
record AmdOccupancy(KfdProcesses processes, AmdCounters counters) {
    Optional<Occupancy> read() {
        Optional<Integer> ofDevice = counters.usedMiB();
        Optional<String> gpuId = Optional.ofNullable(processes.gpuIds().get(counters.renderMinor()));
        if (ofDevice.isEmpty() && gpuId.isEmpty()) {
            return Optional.empty();
        }
        List<Occupant> occupants = gpuId.map(this::occupants).orElse(List.of());
        int used = Math.max(
                ofDevice.orElse(0),
                occupants.stream().mapToInt(Occupant::knownMiB).sum());
        return Optional.of(new Occupancy(used, Occupancy.isIdle(used) ? List.of() : occupants));
    }

    /** Every compute process has a file for every card, whether or not it uses that one. */
    private List<Occupant> occupants(String gpuId) {
        return processes.folders().stream()
                .flatMap(folder -> AmdCounters.mebibytes(folder.resolve("vram_" + gpuId))
                        .filter(held -> held > 0)
                        .map(held -> occupant(KfdProcesses.pidOf(folder), held))
                        .stream())
                .toList();
    }

    private Occupant occupant(long pid, int memoryMiB) {
        return processes.pidsAreLocal()
                ? Occupant.running(pid, ProcFiles.name(pid).orElse(""), memoryMiB)
                : new Occupant(pid, null, memoryMiB, null);
    }
}
