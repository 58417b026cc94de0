package io.jenkins.plugins.gpuci.engine.lease;

import static io.jenkins.plugins.gpuci.engine.lease.Fleets.card;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.machine;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** 200 requests contend for 8 cards that two agents both see, through aborts, card failures and restarts. */
class SchedulerPropertyTest {
    static final List<String> AGENTS = List.of("a", "b");
    static final int EXECUTORS = 3;

    @Property(seed = "20261225", tries = 60)
    void noCardIsHeldTooOftenAndEveryoneIsServed(@ForAll long seed, @ForAll @IntRange(min = 1, max = 2) int sharing)
            throws Exception {
        new Simulation(new Random(seed), sharing).run();
    }

    static final class Simulation {
        final Random random;
        final int sharing;
        final Set<Integer> broken = new HashSet<>();
        final Map<String, Request> waiting = new LinkedHashMap<>();
        /** What the builds believe that they hold, kept apart from the ledger. */
        final Map<String, Lease> running = new LinkedHashMap<>();

        final Map<String, CompletableFuture<Lease>> grants = new HashMap<>();
        Scheduler scheduler = new Scheduler(this::idle);
        int asked;

        Simulation(Random random, int sharing) {
            this.random = random;
            this.sharing = sharing;
        }

        void run() throws Exception {
            publish();
            while (asked < 200) {
                switch (random.nextInt(12)) {
                    case 0, 1, 2, 3 -> ask();
                    case 4, 5, 6 -> endOneOf(running);
                    case 7 -> endOneOf(waiting);
                    case 8 -> breakOrMend(random.nextInt(8));
                    case 9 -> scheduler.tick();
                    case 10 -> restartSometimes();
                    default -> passOfTheQueue();
                }
                check();
            }
            List.copyOf(broken).forEach(this::breakOrMend);
            for (int rounds = 0; rounds < 2000 && !(waiting.isEmpty() && running.isEmpty()); rounds++) {
                passOfTheQueue();
                check();
                endOneOf(running);
                check();
                scheduler.tick();
                check();
            }
            assertThat(waiting).as("starved or deadlocked").isEmpty();
            assertThat(scheduler.leases()).isEmpty();
            assertThat(scheduler.requests()).isEmpty();
        }

        int idle(String node) {
            long waitingThere = waiting.values().stream()
                    .filter(r -> !r.isQueued() && r.placement().allows(node))
                    .count();
            return EXECUTORS
                    - (int) (waitingThere
                            + running.values().stream()
                                    .filter(l -> l.node().equals(node))
                                    .count());
        }

        void ask() throws Exception {
            String id = "r" + asked++;
            String node = AGENTS.get(random.nextInt(2));
            int count = random.nextInt(4) == 0 ? 1 + random.nextInt(8) : 1;
            Request request = random.nextBoolean() && idle(node) > 0
                    ? Fleets.on(node, id, count)
                    : Fleets.queued(id, count <= 4 && random.nextBoolean() ? "vram-40gb-or-more" : "gpu", count);
            waiting.put(id, request);
            grants.put(id, scheduler.enqueue(request));
        }

        void endOneOf(Map<String, ?> builds) {
            if (!builds.isEmpty()) {
                String id = List.copyOf(builds.keySet()).get(random.nextInt(builds.size()));
                builds.remove(id);
                scheduler.release(id);
            }
        }

        void breakOrMend(int card) {
            if (!broken.remove(card) && random.nextInt(3) == 0) {
                broken.add(card);
            }
            publish();
            check();
        }

        void publish() {
            var cards = IntStream.range(0, 8)
                    .mapToObj(i -> card("c" + i, i < 4 ? 16 : 80).withFault(broken.contains(i) ? "broken" : null))
                    .toList();
            AGENTS.forEach(agent -> scheduler.put(machine(agent, sharing, cards)));
        }

        void restartSometimes() throws Exception {
            if (random.nextInt(5) == 0) {
                String saved = LedgerFormat.write(scheduler.leases());
                scheduler = new Scheduler(this::idle);
                LedgerFormat.read(saved).forEach(scheduler::record);
                var resumed = new ArrayList<>(waiting.values());
                Collections.shuffle(resumed, random);
                resumed.forEach(request -> grants.put(request.id(), scheduler.enqueue(request)));
                publish();
            }
        }

        void passOfTheQueue() {
            for (Request request : List.copyOf(waiting.values())) {
                if (request.isQueued()) {
                    Fleets.start(scheduler, request.id());
                    check();
                }
            }
        }

        void check() {
            for (Request request : List.copyOf(waiting.values())) {
                Lease lease = grants.get(request.id()).getNow(null);
                if (lease != null) {
                    assertThat(lease.cards())
                            .hasSize(request.need().count())
                            .doesNotHaveDuplicates()
                            .allMatch(Card::usable);
                    waiting.remove(request.id());
                    running.put(request.id(), lease);
                }
            }
            var holders = running.values().stream()
                    .flatMap(lease -> lease.cards().stream())
                    .collect(Collectors.groupingBy(Card::id, Collectors.counting()));
            assertThat(holders.values()).allMatch(count -> count <= sharing);
            assertThat(AGENTS).allMatch(agent -> idle(agent) >= 0);
        }
    }
}
