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
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds that keep their own account of what they hold, and check it after every move. */
final class SimulatedFleet {
    static final List<String> AGENTS = List.of("a", "b");
    static final List<String> JOBS = List.of("one", "two/main", "two/fork", "three/team/x", "three/team/y", "three/z");

    /** @param inside what a request in this block is enclosed by */
    record Block(Lease lease, Enclosure inside) {}

    final Map<String, LeaseRequest> waiting = new LinkedHashMap<>();
    SimulatedNodeAccess agents;
    int asked;

    private final Random random;
    private final SharingRules rules;
    private final int sharing;
    private final int executors;
    private final Set<Integer> broken = new HashSet<>();
    private final Map<String, Block> running = new LinkedHashMap<>();
    private final Map<String, CompletableFuture<Lease>> grants = new HashMap<>();

    SimulatedFleet(Random random, int sharing, int executors, SharingRules rules) {
        this.rules = rules;
        this.random = random;
        this.sharing = sharing;
        this.executors = executors;
        agents = new SimulatedNodeAccess(executors, this::idle);
        publish();
    }

    void ask() throws Exception {
        String id = "r" + asked++;
        String node = AGENTS.get(random.nextInt(2));
        int count = random.nextInt(4) == 0 ? 1 + random.nextInt(8) : 1;
        LeaseRequest queued =
                Fleets.queued(id, count <= 4 && random.nextBoolean() ? "vram-40gb-or-more" : "gpu", count);
        var inANodeBlock = new Enclosure(List.of(), List.of(new Enclosure.Executor(node, id + "-node")));
        enqueue(
                random.nextBoolean() && idle(node) > 0
                        ? Fleets.within(inANodeBlock, random.nextInt(5) == 0 ? queued : Fleets.on(node, id, count))
                        : queued);
    }

    void askInsideALease() throws Exception {
        Block outer = anyOf(List.copyOf(running.values())).orElse(null);
        if (outer != null) {
            String id = "r" + asked++;
            int count = 1 + random.nextInt(random.nextBoolean() ? 1 : 5);
            enqueue(Fleets.within(
                    outer.inside(),
                    random.nextInt(3) == 0
                            ? Fleets.queued(id, "gpu", count)
                            : Fleets.on(outer.lease().node(), id, count)));
        }
    }

    /** Only one with nothing waiting or running inside it. */
    void endABlock() {
        Set<String> enclosing = Stream.concat(
                        waiting.values().stream().flatMap(request -> request.enclosure().leases().stream()),
                        running.values().stream().flatMap(block -> block.inside().leases().stream()
                                .filter(id -> !id.equals(block.lease().id()))))
                .collect(Collectors.toSet());
        anyOf(running.keySet().stream().filter(id -> !enclosing.contains(id)).toList())
                .ifPresent(id -> {
                    running.remove(id);
                    agents.scheduler.release(id);
                });
        settle();
    }

    void abortAWait() {
        anyOf(List.copyOf(waiting.keySet())).ifPresent(id -> {
            waiting.remove(id);
            agents.scheduler.refuse(id, new CancellationException());
        });
        settle();
    }

    void breakOrMend(int card) {
        if (!broken.remove(card) && random.nextInt(3) == 0) {
            broken.add(card);
        }
        publish();
    }

    void tick() {
        agents.scheduler.tick();
        settle();
    }

    void restartSometimes() throws Exception {
        if (random.nextInt(5) == 0) {
            String saved = LedgerFormat.write(agents.scheduler.view().leases());
            agents = new SimulatedNodeAccess(executors, this::idle);
            LedgerFormat.read(saved, 0).forEach(agents.scheduler::record);
            var resumed = new ArrayList<>(waiting.values());
            Collections.shuffle(resumed, random);
            resumed.forEach(this::enqueue);
            publish();
        }
    }

    void passOfTheQueue() {
        for (LeaseRequest request : List.copyOf(waiting.values())) {
            if (request.isQueued() && agents.scheduler.offerTo(request.id()).isEmpty()) {
                settle();
            }
            if (request.isQueued()) {
                agents.start(request.id());
                settle();
            }
        }
    }

    /** With no new request and no abort, everyone must be served or have been refused. */
    void drain() {
        List.copyOf(broken).forEach(this::breakOrMend);
        for (int rounds = 0; rounds < 1000 && !(waiting.isEmpty() && running.isEmpty()); rounds++) {
            passOfTheQueue();
            endABlock();
            tick();
        }
        assertThat(waiting).as("deadlocked beside %s", running.keySet()).isEmpty();
    }

    private void enqueue(LeaseRequest request) {
        String owner = request.isNested()
                ? running.get(request.enclosure().leases().get(0)).lease().owner()
                : JOBS.get(Math.floorMod(request.id().hashCode(), JOBS.size())) + "#1";
        waiting.put(request.id(), request.ownedBy(owner));
        grants.put(request.id(), agents.scheduler.enqueue(request.ownedBy(owner)));
        settle();
    }

    private void publish() {
        agents.scheduler.follow(rules);
        var cards = IntStream.range(0, 8)
                .mapToObj(i -> card("c" + i, i < 4 ? 16 : 80).withFault(broken.contains(i) ? "broken" : null))
                .toList();
        for (String agent : AGENTS) {
            agents.scheduler.put(machine(agent, sharing, cards));
        }
        settle();
    }

    private int idle(String node) {
        return executors
                - (int) Stream.concat(
                                waiting.values().stream().map(LeaseRequest::enclosure),
                                running.values().stream().map(Block::inside))
                        .flatMap(enclosure -> enclosure.executors().stream())
                        .filter(executor -> executor.node().equals(node))
                        .distinct()
                        .count();
    }

    private void settle() {
        collectGrants();
        agents.answer();
        collectGrants();
        var holders = running.values().stream()
                .flatMap(block -> block.lease().cards().stream())
                .collect(Collectors.groupingBy(Card::id, Collectors.counting()));
        assertThat(holders.values()).allMatch(count -> count <= sharing);
        rules.maxCards()
                .forEach((path, limit) ->
                        assertThat(cardsWithin(path)).as("cards of %s", path).isLessThanOrEqualTo(limit));
        assertThat(AGENTS).allMatch(agent -> idle(agent) >= 0);
    }

    private int cardsWithin(String path) {
        return running.values().stream()
                .map(Block::lease)
                .filter(lease -> isWithin(path, lease.owner()))
                .mapToInt(lease -> lease.cards().size())
                .sum();
    }

    private static boolean isWithin(String path, String owner) {
        return owner.startsWith(path + "/") || owner.startsWith(path + "#");
    }

    private void collectGrants() {
        for (LeaseRequest request : List.copyOf(waiting.values())) {
            var grant = grants.get(request.id());
            if (grant.isCompletedExceptionally()) {
                boolean aboveALimit = rules.maxCards().entrySet().stream()
                        .anyMatch(rule -> isWithin(rule.getKey(), request.owner())
                                && request.need().count() > rule.getValue());
                assertThat(aboveALimit || request.holdsWhatOthersAwait())
                        .as("%s may be refused", request)
                        .isTrue();
                waiting.remove(request.id());
            } else if (grant.isDone()) {
                Lease lease = grant.join();
                assertThat(lease.cards())
                        .hasSize(request.need().count())
                        .doesNotHaveDuplicates()
                        .allMatch(Card::usable);
                var leases = new ArrayList<>(request.enclosure().leases());
                leases.add(lease.id());
                var taken = new ArrayList<>(request.enclosure().executors());
                if (request.isQueued()) {
                    taken.add(new Enclosure.Executor(lease.node(), lease.id()));
                }
                waiting.remove(request.id());
                running.put(request.id(), new Block(lease, new Enclosure(leases, taken)));
            }
        }
    }

    private <T> Optional<T> anyOf(List<T> items) {
        return items.isEmpty() ? Optional.empty() : Optional.of(items.get(random.nextInt(items.size())));
    }
}
