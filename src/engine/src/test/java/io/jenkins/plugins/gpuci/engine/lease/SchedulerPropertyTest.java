package io.jenkins.plugins.gpuci.engine.lease;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Requests, some inside others, contend for 8 cards that two agents both see. */
class SchedulerPropertyTest {
    @Property(seed = "20261225", tries = 60)
    void noCardIsHeldTooOftenAndNobodyWaitsForEver(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 2) int sharing,
            @ForAll @IntRange(min = 1, max = 5) int executors)
            throws Exception {
        var random = new Random(seed);
        var fleet = new SimulatedFleet(random, sharing, executors);
        while (fleet.asked < 200) {
            switch (random.nextInt(15)) {
                case 0, 1, 2 -> fleet.ask();
                case 3, 4 -> fleet.askInsideALease();
                case 5, 6, 7 -> fleet.endABlock();
                case 8 -> fleet.abortAWait();
                case 9 -> fleet.breakOrMend(random.nextInt(8));
                case 10 -> fleet.tick();
                case 11 -> fleet.restartSometimes();
                default -> fleet.passOfTheQueue();
            }
            if (random.nextInt(60) == 0) {
                fleet.drain();
            }
        }
        fleet.drain();
        assertThat(fleet.agents.scheduler.leases()).isEmpty();
        assertThat(fleet.agents.scheduler.requests()).isEmpty();
    }

    /** Executors are ample here: Jenkins gives those out, and a request with none keeps no cards from others. */
    @Property(seed = "20261226", tries = 40)
    void nobodyStarvesWhileOthersKeepComing(@ForAll long seed, @ForAll @IntRange(min = 1, max = 2) int sharing)
            throws Exception {
        var random = new Random(seed);
        var fleet = new SimulatedFleet(random, sharing, 1000);
        for (int generation = 0; generation < 4; generation++) {
            var earlier = List.copyOf(fleet.waiting.keySet());
            for (int round = 0; round < 40 || earlier.stream().anyMatch(fleet.waiting::containsKey); round++) {
                assertThat(round).as("rounds until %s are served", earlier).isLessThan(400);
                while (fleet.waiting.size() < 12) {
                    fleet.ask();
                }
                if (random.nextInt(3) == 0) {
                    fleet.askInsideALease();
                }
                fleet.passOfTheQueue();
                fleet.endABlock();
            }
        }
    }
}
