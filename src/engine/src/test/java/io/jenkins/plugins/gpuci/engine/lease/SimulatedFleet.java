package io.jenkins.plugins.gpuci.engine.lease;

import static io.jenkins.plugins.gpuci.engine.lease.Fleets.card;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.machine;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.Card;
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

    /** @param tests its request for cards, which it has not made while it compiles */
    record Cell(LeaseRequest request, LeaseRequest tests, boolean compiling) {}

    final Map<String, LeaseRequest> waiting = new LinkedHashMap<>();
    final Map<String, LeaseRequest> waitingCells = new LinkedHashMap<>();
    SimulatedNodeAccess agents;
    int asked;

    private final Random random;
    private final SharingRules rules;
    private final int sharing;
    private final int executors;
    private final Set<Integer> broken = new HashSet<>();
    private final Map<String, Cell> cells = new LinkedHashMap<>();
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
        var inANodeBlock = new Enclosure(List.of(), List.of(new Enclosure.Executor(node, id + "-node", false)));
        enqueue(
                random.nextBoolean() && idle(node) > 0
                        ? Fleets.within(inANodeBlock, random.nextInt(5) == 0 ? queued : Fleets.on(node, id, count))
                        : queued);
    }

    Stream<String> waiters() {
        return Stream.concat(waiting.keySet().stream(), waitingCells.keySet().stream());
    }

    void askForACell() throws Exception {
        int count = random.nextInt(4) == 0 ? random.nextInt(4) : 1;
        enqueueCell(Fleets.cell("c" + asked++, count).ownedBy(anyOf(JOBS).orElseThrow() + "#1"));
    }

    /** One that has compiled asks for its cards, and one that has had them ends. */
    void advanceACell() {
        anyOf(cells.values().stream()
                        .filter(cell -> !waiting.containsKey(cell.tests().id())
                                && !running.containsKey(cell.tests().id()))
                        .toList())
                .ifPresent(cell -> {
                    String id = cell.request().id();
                    if (cell.compiling() && cell.request().need().count() > 0) {
                        cells.put(id, new Cell(cell.request(), cell.tests(), false));
                        enqueueAsItIs(cell.tests());
                    } else {
                        cells.remove(id);
                        agents.scheduler.release(id);
                    }
                });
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
            String saved = LedgerFormat.write(agents.scheduler.leases());
            agents = new SimulatedNodeAccess(executors, this::idle);
            LedgerFormat.read(saved, 0).forEach(agents.scheduler::record);
            var resumed = new ArrayList<>(waiting.values());
            Collections.shuffle(resumed, random);
            resumed.forEach(this::enqueueAsItIs);
            cells.values().forEach(cell -> agents.scheduler.admit(cell.request()));
            List.copyOf(waitingCells.values()).forEach(this::enqueueCell);
            publish();
        }
    }

    void passOfTheQueue() throws Exception {
        for (LeaseRequest cell : List.copyOf(waitingCells.values())) {
            startIfInTurn(cell);
        }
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
    void drain() throws Exception {
        List.copyOf(broken).forEach(this::breakOrMend);
        for (int rounds = 0;
                rounds < 1000
                        && !Stream.of(waiting, running, waitingCells, cells).allMatch(Map::isEmpty);
                rounds++) {
            advanceACell();
            passOfTheQueue();
            endABlock();
            tick();
        }
        assertThat(waiting).as("deadlocked beside %s", running.keySet()).isEmpty();
        assertThat(waitingCells).as("never started").isEmpty();
    }

    private void enqueueCell(LeaseRequest cell) {
        waitingCells.put(cell.id(), cell);
        grants.put(cell.id(), agents.scheduler.enqueue(cell));
        settle();
    }

    /** No time passes, so nobody is served only because an executor was kept for too long. */
    private void startIfInTurn(LeaseRequest cell) throws Exception {
        ExecutorLine line = agents.scheduler.line();
        for (String node : line.limitOn(cell.id(), request -> true).isEmpty() ? AGENTS : List.<String>of()) {
            var idle = new ExecutorLine.IdleExecutors(node, idle(node), 0, 0);
            if (idle.count() > 0 && !line.keepsFrom(cell, idle, request -> true)) {
                var executor = new Enclosure(List.of(), List.of(new Enclosure.Executor(node, cell.id(), true)));
                var tests = Fleets.on(
                        node, cell.id() + "-tests", Math.max(1, cell.need().count()));
                waitingCells.remove(cell.id());
                cells.put(
                        cell.id(), new Cell(cell, Fleets.within(executor, tests).ownedBy(cell.owner()), true));
                agents.scheduler.admit(cell.id());
                settle();
                return;
            }
        }
    }

    private void enqueue(LeaseRequest request) {
        String owner = request.isNested()
                ? running.get(request.enclosure().leases().get(0)).lease().owner()
                : JOBS.get(Math.floorMod(request.id().hashCode(), JOBS.size())) + "#1";
        enqueueAsItIs(request.ownedBy(owner));
    }

    private void enqueueAsItIs(LeaseRequest request) {
        waiting.put(request.id(), request);
        grants.put(request.id(), agents.scheduler.enqueue(request));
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
                - (int) Stream.of(
                                waiting.values().stream().map(LeaseRequest::enclosure),
                                cells.values().stream().map(cell -> cell.tests().enclosure()),
                                running.values().stream().map(Block::inside))
                        .flatMap(enclosures -> enclosures)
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
        rules.maxCards().forEach((path, limit) -> assertThat(cells.values().stream()
                        .map(Cell::request)
                        .filter(cell -> isWithin(path, cell.owner()))
                        .mapToInt(cell -> cell.need().count())
                        .sum())
                .as("cards that the cells of %s will ask for", path)
                .isLessThanOrEqualTo(limit));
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

    private boolean isAboveALimit(LeaseRequest request) {
        return rules.maxCards().entrySet().stream()
                .anyMatch(rule -> isWithin(rule.getKey(), request.owner())
                        && request.need().count() > rule.getValue());
    }

    private void collectGrants() {
        waitingCells
                .values()
                .removeIf(cell -> isAboveALimit(cell) && grants.get(cell.id()).isCompletedExceptionally());
        for (LeaseRequest request : List.copyOf(waiting.values())) {
            var grant = grants.get(request.id());
            if (grant.isCompletedExceptionally()) {
                assertThat(isAboveALimit(request) || request.holdsWhatOthersAwait())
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
                    taken.add(new Enclosure.Executor(lease.node(), lease.id(), false));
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
