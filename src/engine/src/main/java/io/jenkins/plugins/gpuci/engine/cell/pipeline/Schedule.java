package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cells to run side by side.
 *
 * @param maxParallel 0 for all
 * @param failure why the build fails even if they all pass, or empty
 */
public record Schedule(List<Slot> cells, boolean failFast, int maxParallel, String failure) {
    /**
     * @param axes its value on each axis of its matrix that has several
     * @param work what it does, which is for the step that asked, or null if it is not to run
     */
    public record Slot(String name, boolean allowFailure, Map<String, String> axes, Object work) {}

    static Schedule of(List<Slot> cells, boolean failFast, int maxParallel) throws GpuCiException {
        if (cells.isEmpty()) {
            throw new GpuCiException("There is no cell to run. Check that the parameters name at least one version.");
        }
        // The parallel step takes its branches and its one option in the same map.
        Set<String> taken = new HashSet<>(Set.of("failFast"));
        for (Slot cell : cells) {
            if (!taken.add(cell.name())) {
                throw new GpuCiException("The cell name '" + cell.name()
                        + "' is already taken. Check the parameters for a repeated value.");
            }
        }
        return new Schedule(cells, failFast, maxParallel, "");
    }
}
