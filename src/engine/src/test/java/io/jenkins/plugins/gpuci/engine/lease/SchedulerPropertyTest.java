package io.jenkins.plugins.gpuci.engine.lease;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Requests, some inside others, and cells contend for 8 cards that two agents both see. */
class SchedulerPropertyTest {
    @Property(seed = "20261225", tries = 60)
    void noCardIsHeldTooOftenAndNobodyWaitsForEver(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 2) int sharing,
            @ForAll @IntRange(min = 1, max = 5) int executors)
            throws Exception {
        var random = new Random(seed);
        var fleet = new SimulatedFleet(random, sharing, executors, rules(random, true));
        while (fleet.asked < 200) {
            switch (random.nextInt(19)) {
                case 0, 1, 2 -> fleet.ask();
                case 3, 4 -> fleet.askInsideALease();
                case 5, 6, 7 -> fleet.endABlock();
                case 8 -> fleet.abortAWait();
                case 9 -> fleet.breakOrMend(random.nextInt(8));
                case 10 -> fleet.tick();
                case 11 -> fleet.restartSometimes();
                case 12, 13 -> fleet.askForACell();
                case 14, 15 -> fleet.advanceACell();
                default -> fleet.passOfTheQueue();
            }
            if (random.nextInt(60) == 0) {
                fleet.drain();
            }
        }
        fleet.drain();
        assertThat(fleet.agents.scheduler.idsOf(owner -> true)).isEmpty();
    }

    /** Executors are ample here: Jenkins gives those out, and a request with none keeps no cards from others. */
    @Property(seed = "20261226", tries = 20)
    void nobodyStarvesWhileOthersKeepComing(@ForAll long seed, @ForAll @IntRange(min = 1, max = 2) int sharing)
            throws Exception {
        var random = new Random(seed);
        var fleet = new SimulatedFleet(random, sharing, 1000, rules(random, false));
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

    /** Cells that keep coming fill every executor, and yet starve neither a cell nor a request for cards. */
    @Property(seed = "20261231", tries = 30)
    void nobodyStarvesBehindCells(@ForAll long seed, @ForAll @IntRange(min = 1, max = 5) int executors)
            throws Exception {
        var random = new Random(seed);
        var fleet = new SimulatedFleet(random, 1, executors, rules(random, false));
        for (int generation = 0; generation < 4; generation++) {
            fleet.ask();
            var earlier = fleet.waiters().toList();
            for (int round = 0; round < 20 || fleet.waiters().anyMatch(earlier::contains); round++) {
                assertThat(round).as("rounds until %s are served", earlier).isLessThan(400);
                while (fleet.waitingCells.size() < 12) {
                    fleet.askForACell();
                }
                fleet.passOfTheQueue();
                fleet.advanceACell();
                fleet.endABlock();
            }
        }
    }

    /** With requests of one card, each that comes free goes to whom the manual says, and none stays idle. */
    @Property(seed = "20261227", tries = 60)
    void aFreeCardGoesByPriorityThenHoldingsThenAge(@ForAll long seed) throws Exception {
        var random = new Random(seed);
        var rules = rules(random, true);
        var agents = new SimulatedNodeAccess(99, node -> 99);
        var scheduler = agents.scheduler;
        scheduler.follow(rules);
        scheduler.put(Fleets.machine("a", 8, 8, 8, 8, 8, 8));
        var waiting = new ArrayList<LeaseRequest>();
        var held = new ArrayList<LeaseRequest>();
        for (int move = 0; move < 300; move++) {
            if (held.isEmpty() || random.nextInt(5) < 3) {
                String job = SimulatedFleet.JOBS.get(random.nextInt(SimulatedFleet.JOBS.size()));
                waiting.add(Fleets.on("a", "r" + move, 1).ownedBy(job + "#1"));
                scheduler.enqueue(waiting.get(waiting.size() - 1));
            } else {
                scheduler.release(held.remove(random.nextInt(held.size())).id());
            }
            agents.answer();
            ToLongFunction<String> within = path -> held.stream()
                    .filter(request -> request.owner().matches(path + "[/#].*"))
                    .count();
            waiting.stream()
                    .filter(request -> held.size() < 6
                            && rules.maxCards().entrySet().stream()
                                    .noneMatch(rule -> request.owner().matches(rule.getKey() + "[/#].*")
                                            && within.applyAsLong(rule.getKey()) >= rule.getValue()))
                    .min(Comparator.comparingInt((LeaseRequest request) -> -rules.priorities().entrySet().stream()
                                    .filter(rule -> request.owner().matches(rule.getKey() + "[/#].*"))
                                    .max(Map.Entry.comparingByKey())
                                    .map(Map.Entry::getValue)
                                    .orElse(0))
                            .thenComparingLong(request ->
                                    within.applyAsLong(request.owner().split("[/#]")[0]))
                            .thenComparingLong(LeaseRequest::since))
                    .ifPresent(next -> {
                        waiting.remove(next);
                        held.add(next);
                    });
            assertThat(scheduler.leases().stream().map(Lease::id))
                    .containsExactlyInAnyOrderElementsOf(
                            held.stream().map(LeaseRequest::id).toList());
        }
    }

    /** A lower priority may starve, as it is meant to. */
    static SharingRules rules(Random random, boolean withPriorities) {
        var limits = new HashMap<String, Integer>();
        var priorities = new HashMap<String, Integer>();
        for (String path : List.of("one", "two", "two/fork", "three", "three/team")) {
            if (random.nextInt(4) == 0) {
                limits.put(path, 1 + random.nextInt(6));
            }
            if (withPriorities && random.nextInt(4) == 0) {
                priorities.put(path, random.nextInt(3) - 1);
            }
        }
        return new SharingRules(limits, priorities);
    }
}
