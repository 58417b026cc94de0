package io.jenkins.plugins.gpuci.engine.card.sampling;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.List;

/**
 * What one card did in a lease. Whatever was not measured is null, in the lists too.
 *
 * @param coveredMillis how much of the lease the figures stand for
 * @param utilization the mean percentage in each step from the lease's beginning
 * @param memoryMiB the peak in each step
 */
public record CardActivity(
        Card card,
        long coveredMillis,
        Double meanUtilization,
        Integer peakUtilization,
        Integer peakMemoryMiB,
        long stepMillis,
        List<Integer> utilization,
        List<Integer> memoryMiB) {}
