package io.jenkins.plugins.gpuci.engine.lease;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Time per decision against the size of the fleet. A decision is one lease ended, one asked for and one started. */
@Tag("benchmark")
class SchedulerBenchmarkTest {
    static final List<String> LABELS = List.of("gpu", "nvidia && !mig", "vram-40gb-or-more", "sm_80-or-newer");
    static final int DECISIONS = 480;

    @Test
    void tenTimesTheFleet() throws Exception {
        var ratios = new ArrayList<Double>();
        for (int round = 0; round < 7; round++) {
            double small = microsPerDecision(200, 500);
            double large = microsPerDecision(2000, 5000);
            ratios.add(large / small);
            System.out.printf("200 nodes: %.0f us; 2000 nodes: %.0f us%n", small, large);
        }
        Collections.sort(ratios);
        System.out.printf(
                "Ten times the fleet and the queue takes %.1f times as long a decision (median)%n", ratios.get(3));
    }

    static double microsPerDecision(int nodes, int waiting) throws Exception {
        var agents = new SimulatedNodeAccess(8, node -> 8);
        var scheduler = agents.scheduler;
        var running = new ArrayList<String>();
        for (int n = 0; n < nodes; n++) {
            var machine = Fleets.machine("n" + n + "-", 80, 80, 80, 80, 80, 80, 80, 80);
            scheduler.put(machine);
            for (Card card : machine.cards()) {
                scheduler.record(new Lease(
                        card.id(), "job#1", machine.name(), List.of(card), 1, 1, 1, "gpu", LeaseState.IN_USE));
                running.add(card.id());
            }
        }
        Collections.shuffle(running, new Random(1));
        for (int i = 0; i < waiting; i++) {
            scheduler.enqueue(Fleets.queued("r" + i, LABELS.get(i % LABELS.size()), 1));
        }
        long start = System.nanoTime();
        for (int i = 0; i < DECISIONS; i++) {
            scheduler.release(running.get(i));
            scheduler.enqueue(Fleets.queued("r" + (waiting + i), LABELS.get(i % LABELS.size()), 1));
            agents.start("r" + i);
            assertThat(scheduler.lease("r" + i)).isPresent();
        }
        return (System.nanoTime() - start) / 1000.0 / DECISIONS;
    }
}
