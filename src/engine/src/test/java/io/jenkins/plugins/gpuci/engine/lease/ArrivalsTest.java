package io.jenkins.plugins.gpuci.engine.lease;

import static io.jenkins.plugins.gpuci.engine.lease.Fleets.leasingLater;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.machine;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.on;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.queued;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ArrivalsTest {
    final SimulatedNodeAccess agents = new SimulatedNodeAccess(9, node -> 9);
    final Scheduler scheduler = agents.scheduler;

    @BeforeEach
    void connect() {
        scheduler.put(machine("a", 8));
    }

    /** The node that the queue starts it on. */
    Optional<String> ask(LeaseRequest request) {
        scheduler.enqueue(request);
        return start(request.id());
    }

    Optional<String> start(String id) {
        scheduler.offerTo(id);
        agents.answer();
        Optional<String> node = scheduler.offerTo(id);
        agents.start(id);
        return node;
    }

    @Test
    void othersHaveTheCardUntilTheCellAsksForIt() throws Exception {
        assertThat(ask(leasingLater("cell"))).contains("a");
        assertThat(scheduler.leases()).isEmpty();
        assertThat(ask(leasingLater("quicker"))).contains("a");
        assertThat(ask(queued("other", null, 1))).contains("a");
        assertThat(scheduler.leases()).extracting(Lease::id).containsExactly("other");
    }

    @Test
    void aCellGoesToWhicheverCardIsFreeFirst() throws Exception {
        scheduler.put(machine("b", 8));
        ask(on("a", "long", 1));
        ask(on("b", "short", 1));
        assertThat(ask(leasingLater("cell"))).isEmpty();
        assertThat(scheduler.obstacle("cell")).contains(Obstacle.IN_USE);
        scheduler.release("short");
        assertThat(start("cell")).contains("b");
    }

    @Test
    void othersGoElsewhereIfTheyCan() throws Exception {
        scheduler.put(machine("b", 16, 16));
        assertThat(ask(leasingLater("first"))).contains("a");
        assertThat(ask(leasingLater("second"))).contains("b");
        assertThat(ask(queued("other", null, 1))).contains("b");
        scheduler.release("other");
        scheduler.release("first");
        assertThat(ask(leasingLater("third"))).contains("a");
    }

    @Test
    void aCellKeepsItsPlaceInLine() throws Exception {
        ask(leasingLater("cell"));
        ask(queued("holder", null, 1));
        ask(queued("later", null, 1));
        ask(on("a", "tests", 1));
        scheduler.release("holder");
        assertThat(start("later")).isEmpty();
        assertThat(scheduler.leases()).extracting(Lease::id).containsExactly("tests");
    }

    @Test
    void itCountsForItsProjectsTurn() throws Exception {
        ask(leasingLater("first"));
        scheduler.enqueue(leasingLater("second"));
        assertThat(ask(queued("rival", null, 1).ownedBy("rival#1"))).contains("a");
        assertThat(start("second")).isEmpty();
    }

    @Test
    void itCountsAgainstALimitButNotAgainstItself() throws Exception {
        scheduler.put(machine("b", 16));
        scheduler.follow(new SharingRules(Map.of("job", 1), Map.of()));
        ask(leasingLater("first"));
        assertThat(ask(leasingLater("second"))).isEmpty();
        assertThat(scheduler.obstacle("second").orElseThrow().why()).contains("kept for a request that is ahead");

        ask(on("a", "tests", 1));
        assertThat(scheduler.lease("tests")).isPresent();
        assertThat(start("second")).isEmpty();
        scheduler.release("tests");
        assertThat(start("second")).contains("a");
    }
}
