package io.jenkins.plugins.gpuci.engine.lease;

import static io.jenkins.plugins.gpuci.engine.lease.Fleets.machine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.lease.ExecutorLine.IdleExecutors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A request's id is its job's name, a dash, and something of its own. */
class ExecutorLineTest {
    static final long LATER = Long.MAX_VALUE;

    final SimulatedNodeAccess agents = new SimulatedNodeAccess(8, node -> 0);
    final Scheduler scheduler = agents.scheduler;
    final List<LeaseRequest> cells = new ArrayList<>();
    Predicate<LeaseRequest> queueIsWilling = request -> true;

    @BeforeEach
    void connect() {
        scheduler.put(machine("n", 8, 8, 8, 8));
    }

    LeaseRequest ask(LeaseRequest request) {
        LeaseRequest owned = request.ownedBy(request.id().split("-")[0] + "#1");
        scheduler.enqueue(owned);
        agents.answer();
        if (owned.cell()) {
            cells.add(owned);
        }
        return owned;
    }

    void askCells(int cards, String... ids) throws Exception {
        for (String id : ids) {
            ask(Fleets.cell(id, cards));
        }
    }

    static IdleExecutors idle(int count) {
        return new IdleExecutors("n", count, 0, 0);
    }

    List<String> mayStart(IdleExecutors idle) {
        ExecutorLine line = scheduler.line();
        return cells.stream()
                .filter(cell -> scheduler.request(cell.id()).isPresent()
                        && line.limitOn(cell.id(), queueIsWilling).isEmpty()
                        && queueIsWilling.test(cell)
                        && !line.keepsFrom(cell, idle, queueIsWilling))
                .map(LeaseRequest::id)
                .toList();
    }

    void limit(String path, int cards) {
        scheduler.follow(new SharingRules(Map.of(path, cards), Map.of()));
    }

    @Test
    void executorsGoByPriorityThenCellsAndCardsThenAge() throws Exception {
        askCells(1, "a-1", "a-2", "a-3", "b-1", "b-2", "c-1");
        assertThat(mayStart(idle(1))).containsExactly("a-1");
        assertThat(mayStart(idle(4))).containsExactly("a-1", "a-2", "b-1", "c-1");
        scheduler.admit("a-1");
        assertThat(mayStart(idle(1))).containsExactly("b-1");
        ask(Fleets.on("n", "b-lease", 1));
        assertThat(mayStart(idle(1))).containsExactly("c-1");
        scheduler.follow(new SharingRules(Map.of(), Map.of("b", 1)));
        assertThat(mayStart(idle(2))).containsExactly("b-1", "b-2");
    }

    @Test
    void cellsThatCannotStartOnANodeCostNobodyATurnThere() throws Exception {
        limit("a", 1);
        askCells(1, "a-mac1", "a-mac2", "a-linux", "b-1", "b-2");
        queueIsWilling = request -> !request.id().contains("mac");
        assertThat(mayStart(idle(1))).containsExactly("a-linux");
    }

    @Test
    void aLimitAdmitsCellsAsItWouldGiveThemCards() throws Exception {
        limit("a", 2);
        askCells(1, "a-1");
        askCells(2, "a-pair");
        askCells(1, "a-2");
        askCells(0, "a-cardless");
        assertThat(mayStart(idle(8))).containsExactly("a-1", "a-cardless");
        scheduler.admit("a-1");
        assertThat(mayStart(idle(8))).containsExactly("a-cardless");
        assertThat(scheduler.line().limitOn("a-2", queueIsWilling).orElseThrow().why())
                .contains("the rule for a allows 2 cards");
        scheduler.release("a-1");
        assertThat(mayStart(idle(8))).containsExactly("a-pair", "a-cardless");

        scheduler.admit("a-pair");
        ask(Fleets.on("n", "a-lease", 2));
        assertThat(scheduler.lease("a-lease")).isPresent();
        assertThatThrownBy(() -> scheduler
                        .enqueue(Fleets.cell("large", 3).ownedBy("a#1"))
                        .getNow(null))
                .hasMessageContaining("ask for fewer");
    }

    @Test
    void aCellInsideAnotherGoesFirstWhateverTheLimit() throws Exception {
        limit("a", 1);
        askCells(1, "a-outer", "b-1");
        scheduler.admit("a-outer");
        var outer = new Enclosure(List.of(), List.of(new Enclosure.Executor("n", "outer", true)));
        ask(Fleets.within(outer, Fleets.cell("a-inner", 1)));
        assertThat(mayStart(idle(1))).containsExactly("a-inner");
    }

    @Test
    void cellsFollowTheirJob() throws Exception {
        askCells(1, "a-1", "a-2");
        scheduler.admit("a-1");
        scheduler.move("a", "lab/a", new SharingRules(Map.of("lab", 1), Map.of()));
        assertThat(mayStart(idle(8))).isEmpty();
        assertThat(scheduler.idsOf("lab/a#1"::equals)).containsExactly("a-2", "a-1");
    }

    @Test
    void aRequestForCardsKeepsAnExecutorFromCardCellsOnlyWhereItCouldBeServed() throws Exception {
        ask(Fleets.queued("a-five", "gpu", 5));
        ask(Fleets.queued("a-four", "gpu", 4));
        askCells(0, "b-cardless");
        askCells(1, "c-1");
        assertThat(mayStart(idle(1))).containsExactly("b-cardless");
        scheduler.admit("b-cardless");
        assertThat(mayStart(idle(1))).isEmpty();
        assertThat(mayStart(idle(2))).containsExactly("c-1");
        scheduler.decline("a-four", "n");
        assertThat(mayStart(idle(1))).containsExactly("c-1");
    }

    @Test
    void theLastExecutorIsKeptFromLaterBuildsOnceOneHasAskedForCardsThere() throws Exception {
        ask(Fleets.on("n", "b-earlier", 1));
        LeaseRequest four = ask(Fleets.queued("a-four", "gpu", 4));
        assertThat(scheduler.keepsLastExecutor(LATER, idle(1), queueIsWilling)).isFalse();
        ask(Fleets.on("n", "b-later", 1));
        assertThat(scheduler.keepsLastExecutor(LATER, idle(1), queueIsWilling)).isTrue();
        assertThat(scheduler.keepsLastExecutor(LATER, idle(2), queueIsWilling)).isFalse();
        assertThat(scheduler.keepsLastExecutor(LATER, idle(1), request -> false))
                .isFalse();
        assertThat(scheduler.keepsLastExecutor(four.since() - 1, idle(1), queueIsWilling))
                .isFalse();
    }

    @Test
    void anExecutorIsKeptForFiveMinutesOrAsLongAsTheRequestHadWaited() throws Exception {
        long asked = ask(Fleets.queued("a-four", "gpu", 4)).since();
        ask(Fleets.on("n", "b-later", 1));
        askCells(1, "c-1");
        record Case(int idleAtMinute, int keptUntilMinute) {}
        for (Case each : List.of(new Case(-60, 5), new Case(1, 6), new Case(20, 40))) {
            long since = asked + Duration.ofMinutes(each.idleAtMinute()).toMillis();
            long end = asked + Duration.ofMinutes(each.keptUntilMinute()).toMillis();
            var before = new IdleExecutors("n", 1, since, end - 1);
            var after = new IdleExecutors("n", 1, since, end);
            assertThat(mayStart(before)).isEmpty();
            assertThat(mayStart(after)).containsExactly("c-1");
            assertThat(scheduler.keepsLastExecutor(LATER, before, queueIsWilling))
                    .isTrue();
            assertThat(scheduler.keepsLastExecutor(LATER, after, queueIsWilling))
                    .isFalse();
        }
    }

    @Test
    void anEndedLeaseKeepsItsCardsButCountsAgainstNoLimitAndNoTurn() throws Exception {
        limit("a", 1);
        ask(Fleets.on("n", "a-lost", 1));
        scheduler.begin("a-lost", "a#1", 1);
        askCells(1, "a-cell", "b-cell");
        assertThat(mayStart(idle(1))).containsExactly("b-cell");
        assertThat(scheduler.end("a-lost")).isPresent();
        assertThat(scheduler.end("a-lost")).isEmpty();
        assertThat(mayStart(idle(1))).containsExactly("a-cell");

        ask(Fleets.on("n", "a-next", 1));
        assertThat(scheduler.leases())
                .extracting(lease -> lease.cards().get(0).id() + " " + lease.state())
                .containsExactly("n0 ENDED", "n1 GRANTED");
    }
}
