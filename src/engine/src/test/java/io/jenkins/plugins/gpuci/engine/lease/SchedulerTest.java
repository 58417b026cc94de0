package io.jenkins.plugins.gpuci.engine.lease;

import static io.jenkins.plugins.gpuci.engine.lease.Fleets.card;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.machine;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.on;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.queued;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.Occupant;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchedulerTest {
    final Map<String, Integer> idle = new HashMap<>();
    final SimulatedNodeAccess agents = new SimulatedNodeAccess(2, node -> idle.getOrDefault(node, 9));
    final Scheduler scheduler = agents.scheduler;

    /** The ids of the cards that a request holds after asking, or after one more pass of the queue. */
    List<String> ask(LeaseRequest request) {
        scheduler.enqueue(request);
        return held(request.id());
    }

    List<String> held(String id) {
        agents.start(id);
        return scheduler.lease(id).stream()
                .flatMap(lease -> lease.cards().stream())
                .map(Card::id)
                .toList();
    }

    Optional<String> offerTo(String id) {
        scheduler.offerTo(id);
        agents.answer();
        return scheduler.offerTo(id);
    }

    void assertRefused(CompletableFuture<Lease> grant, String reason) {
        assertThatThrownBy(() -> grant.getNow(null))
                .hasCauseInstanceOf(GpuCiException.class)
                .hasMessageContaining(reason);
    }

    static Occupancy python(int gigabytes, String... leases) {
        var marks = Stream.of(leases).map(LeaseMark::of).toList();
        return new Occupancy(gigabytes * 1024, List.of(new Occupant(42, "python", gigabytes * 1024, marks)));
    }

    String why(String id) {
        return scheduler.obstacle(id).orElseThrow().why();
    }

    @Test
    void takesTheSmallestCardsThatFitInTheWholeFleet() throws Exception {
        scheduler.put(machine("a", 80, 40));
        scheduler.put(machine("b", 24, 8));
        assertThat(ask(queued("1", "vram-16gb-or-more", 1))).containsExactly("b0");
        assertThat(ask(queued("2", "vram-16gb-or-more", 1))).containsExactly("a1");
        assertThat(ask(queued("3", "gpu", 1))).containsExactly("b1");
    }

    @Test
    void aLargeRequestKeepsTheFreeCardsOfOneNodeOnly() throws Exception {
        scheduler.put(machine("a", 8, 8, 8));
        scheduler.put(machine("b", 8, 8, 8));
        ask(on("a", "holder-a", 1));
        ask(on("b", "holder-b", 2));
        assertThat(ask(queued("large", "gpu", 3))).isEmpty();
        assertThat(ask(on("a", "small-a", 1))).isEmpty();
        assertThat(ask(queued("small", "gpu", 1))).containsExactly("b2");
        assertThat(why("small-a")).endsWith("kept for a request for 3 cards that came earlier");

        scheduler.release("holder-a");
        assertThat(held("small-a")).isEmpty();
        assertThat(held("large")).containsExactly("a0", "a1", "a2");
    }

    @Test
    void aQueuedRequestThatCannotGetAnExecutorHoldsNobodyBack() throws Exception {
        scheduler.put(machine("a", 8, 8));
        ask(on("a", "holder", 1));
        ask(queued("large", "gpu", 2));
        idle.put("a", 0);
        assertThat(ask(on("a", "fills-the-last-executor", 1))).containsExactly("a1");
    }

    @Test
    void anExecutorThatComesFreeIsNoticedUnannounced() throws Exception {
        scheduler.put(machine("a", 8));
        idle.put("a", 0);
        assertThat(ask(queued("1", "gpu", 1))).isEmpty();
        assertThat(why("1")).endsWith("no free executor");
        idle.put("a", 1);
        assertThat(held("1")).containsExactly("a0");
    }

    @Test
    void anOfferThatTheQueueKeepsDecliningGoesToOthers() throws Exception {
        scheduler.put(machine("a", 8));
        scheduler.enqueue(queued("declined", "gpu", 1));
        assertThat(ask(queued("next", "gpu", 1))).isEmpty();
        IntStream.range(0, 3).forEach(tick -> scheduler.tick());
        assertThat(held("next")).containsExactly("a0");

        scheduler.release("next");

        assertThat(held("declined")).containsExactly("a0");
    }

    @Test
    void aDeclinedNodeIsTriedLast() throws Exception {
        scheduler.put(machine("a", 8));
        scheduler.put(machine("b", 80));
        scheduler.enqueue(queued("1", "gpu", 1));
        assertThat(scheduler.decline("1", "a")).isTrue();
        assertThat(offerTo("1")).contains("b");
        assertThat(scheduler.decline("1", "b")).isTrue();
        assertThat(offerTo("1")).contains("a");
        assertThat(scheduler.decline("1", "a")).isFalse();
    }

    @Test
    void aConfirmedOfferCannotBeTakenByAnEarlierRequest() throws Exception {
        scheduler.put(machine("a", 8));
        var earlier = on("a", "earlier", 1);
        scheduler.enqueue(queued("confirmed", "gpu", 1));
        offerTo("confirmed");
        assertThat(scheduler.confirm("confirmed", "a")).isTrue();
        assertThat(ask(earlier)).isEmpty();
        assertThat(scheduler.take("confirmed", "a"::equals)).isPresent();
    }

    @Test
    void twoAgentsOnOneHostShareItsCardsByTheStricterRule() throws Exception {
        scheduler.put(machine("exclusive", 1, List.of(card("same", 8))));
        scheduler.put(machine("sharing", 2, List.of(card("same", 8))));
        assertThat(ask(on("exclusive", "1", 1))).containsExactly("same");
        assertThat(ask(on("sharing", "2", 1))).isEmpty();
        scheduler.release("1");
        assertThat(ask(on("sharing", "3", 1))).isEqualTo(held("2")).containsExactly("same");
        assertThat(ask(on("sharing", "4", 1))).isEmpty();
    }

    @Test
    void sharedCardsAreFilledEvenly() throws Exception {
        scheduler.put(machine("a", 2, List.of(card("small", 8), card("large", 80))));
        assertThat(List.of(ask(on("a", "1", 1)), ask(on("a", "2", 1)), ask(on("a", "3", 1))))
                .containsExactly(List.of("small"), List.of("large"), List.of("small"));
    }

    @Test
    void aFaultyCardIsWaitedForButOneThatIsNotThereIsNot() throws Exception {
        scheduler.put(machine("a", 1, List.of(card("a0", 8).withFault("hot"))));
        assertRefused(scheduler.enqueue(on("a", "two", 2)), "a has 1 x Model 8");
        assertThat(ask(on("a", "one", 1))).isEmpty();
        assertThat(why("one")).contains("matching cards are faulty or out of service");
        scheduler.put(machine("a", 8));
        assertThat(held("one")).containsExactly("a0");
    }

    @Test
    void aNestedRequestGoesBeforeOneThatWaitsForItsOuterLease() throws Exception {
        scheduler.put(machine("a", 8, 8));
        ask(on("a", "outer", 1));
        ask(on("a", "large", 2));
        assertThat(ask(on("a", "inner", 1, "outer"))).containsExactly("a1");
    }

    @Test
    void nestedRequestsThatWouldWaitOnThemselvesOrEachOtherAreRefused() throws Exception {
        scheduler.put(machine("a", 8, 8));
        ask(on("a", "first", 1));
        ask(on("a", "second", 1));
        assertRefused(scheduler.enqueue(on("a", "greedy", 2, "first")), "wait on itself");
        assertRefused(scheduler.enqueue(queued("greedy", "gpu", 2, "first")), "wait on itself");

        var inner = scheduler.enqueue(on("a", "inner", 1, "first"));
        assertRefused(scheduler.enqueue(on("a", "mutual", 1, "second")), "wait on itself");
        assertThat(inner).isNotDone();
    }

    @Test
    void aNestedRequestKeepsNoCardFromTheOneThatItWaitsFor() throws Exception {
        scheduler.put(machine("a", 8, 8, 8));
        ask(on("a", "A", 1));
        ask(on("a", "B", 1));
        assertThat(ask(on("a", "A-inner", 2, "A"))).isEmpty();
        assertThat(ask(on("a", "outsider", 1))).isEmpty();
        assertThat(ask(on("a", "B-inner", 1, "B"))).containsExactly("a2");
        scheduler.release("B-inner");
        scheduler.release("B");
        assertThat(held("A-inner")).containsExactly("a1", "a2");
    }

    @Test
    void aWaitThatLosesItsCardsIsRefusedThen() throws Exception {
        scheduler.put(machine("a", 8, 8, 8));
        ask(on("a", "A", 1));
        ask(on("a", "B", 1));
        var nested = scheduler.enqueue(on("a", "A-inner", 2, "A"));
        var large = scheduler.enqueue(on("a", "large", 3));
        scheduler.put(machine("a", 8, 8));
        assertRefused(nested, "wait on itself");
        assertRefused(large, "a has 2 x Model 8");
    }

    @Test
    void aNestedRequestIsRefusedOnceEveryExecutorWaitsForIt() throws Exception {
        scheduler.put(machine("a", 8, 8));
        ask(on("a", "outer", 1));
        idle.put("a", 0);
        var nested = scheduler.enqueue(Fleets.within(
                new Enclosure(List.of("outer"), List.of(new Enclosure.Executor("a", "1", false))),
                queued("inner", "gpu", 1)));
        assertThat(nested).isNotDone();
        var other = scheduler.enqueue(Fleets.within(
                new Enclosure(List.of(), List.of(new Enclosure.Executor("a", "2", false))), on("a", "large", 2)));
        assertRefused(nested, "no executor");
        assertThat(other).isNotDone();
    }

    @Test
    void moreBuildsPerCardApplyToACardThatIsHeld() throws Exception {
        scheduler.put(machine("a", 8));
        ask(on("a", "holder", 1));
        assertThat(ask(on("a", "next", 1))).isEmpty();
        scheduler.put(machine("a", 2, List.of(card("a0", 8))));
        assertThat(held("next")).containsExactly("a0");
    }

    @Test
    void aCardInUseComesLastAndAFullOneIsWaitedFor() throws Exception {
        scheduler.put(machine("a", 8, 8, 80));
        ask(on("a", "before-they-came", 1));
        scheduler.release("before-they-came");
        agents.memory.putAll(Map.of("a0", python(5), "a1", python(4)));

        assertThat(ask(queued("1", "gpu", 1))).containsExactly("a2");
        assertThat(ask(on("a", "2", 1))).containsExactly("a1");
        assertThat(ask(on("a", "3", 1))).isEmpty();
        assertThat(why("3")).contains("other processes hold 5120 MiB of Model 8 on a");

        agents.memory.remove("a0");
        scheduler.tick();
        assertThat(held("3")).containsExactly("a0");
    }

    @Test
    void aRequestThatAFullCardHoldsUpKeepsNoOtherCard() throws Exception {
        scheduler.put(machine("a", 8, 8));
        agents.memory.put("a0", python(7));
        assertThat(ask(on("a", "large", 2))).isEmpty();
        assertThat(ask(on("a", "small", 1))).containsExactly("a1");
        assertThat(why("large")).startsWith("other processes hold");
    }

    @Test
    void aHoldersMemoryCountsOnlyOnceItsLeaseIsOver() throws Exception {
        scheduler.put(machine("a", 2, List.of(card("a0", 8))));
        ask(on("a", "first", 1));
        agents.memory.put("a0", python(7, "first"));
        assertThat(ask(on("a", "second", 1))).containsExactly("a0");
        assertThat(ask(on("a", "third", 1))).isEmpty();
        scheduler.release("first");
        assertThat(held("third")).isEmpty();
        assertThat(why("third")).startsWith("other processes hold");
    }

    @Test
    void aWaiterIsToldOfItsRuleWhichFollowsAMove() throws Exception {
        scheduler.put(machine("a", 8, 8, 8, 8));
        scheduler.follow(new SharingRules(Map.of("lab", 2), Map.of()));
        assertRefused(scheduler.enqueue(on("a", "large", 3).ownedBy("lab/x#1")), "the rule for lab allows 2 cards");
        ask(on("a", "holder", 2).ownedBy("lab/x#1"));
        assertRefused(scheduler.enqueue(on("a", "inner", 1, "holder").ownedBy("lab/x#1")), "all the cards at once");
        assertThat(ask(on("a", "waiter", 1).ownedBy("lab/y#1"))).isEmpty();
        assertThat(ask(on("a", "neighbour", 1).ownedBy("labs#1"))).hasSize(1);

        scheduler.move("lab", "old/lab", new SharingRules(Map.of("old/lab", 2), Map.of()));
        assertThat(why("waiter")).contains("the rule for old/lab allows 2 cards, and its builds hold 2");
        scheduler.follow(SharingRules.NONE);
        assertThat(held("waiter")).hasSize(1);
    }

    @Test
    void aCardWithNoIdHoldsUpNoOther() throws Exception {
        scheduler.put(machine("a", 1, List.of(card(null, 8).withFault("off the bus"), card("a1", 8))));
        assertThat(ask(on("a", "1", 1))).containsExactly("a1");
    }

    @Test
    void aProbeRereadsOnlyANodeThatIsNewOrCrowded() {
        scheduler.put(machine("a", 8));
        assertThat(agents.asked).containsExactly("a");
        agents.answer();
        scheduler.put(machine("a", 8));
        scheduler.refreshMemory("a", Duration.ofHours(1));
        assertThat(agents.asked).isEmpty();

        agents.memory.put("a0", python(7));
        scheduler.refreshMemory("a", Duration.ZERO);
        agents.answer();
        assertThat(scheduler.stateOf(card("a0", 8)).outsiders()).isPresent();

        agents.memory.clear();
        scheduler.put(machine("a", 8));
        agents.answer();
        assertThat(scheduler.stateOf(card("a0", 8)).outsiders()).isEmpty();
    }

    @Test
    void aReadingThatWasOvertakenIsDropped() throws Exception {
        scheduler.put(machine("a", 8));
        long earlier = System.nanoTime() - 1;
        scheduler.observed(new NodeMemory("a", System.nanoTime(), Map.of()));
        scheduler.observed(new NodeMemory("a", earlier, Map.of("a0", python(7))));
        assertThat(scheduler.stateOf(card("a0", 8)).outsiders()).isEmpty();
    }

    @Test
    void leasesInFormatOneAreReadWhole() throws Exception {
        String saved =
                """
                {"format":1,"leases":[{"id":"folder/job#7/12","owner":"folder/job#7","node":"a","cards":[{"vendor":"AMD",\
                "id":"GPU-1","model":null,"arch":"gfx942","memoryMiB":24560,"driverVersion":null,"migProfile":null,\
                "busId":null,"access":{"selector":"3","deviceFiles":["/dev/kfd","/dev/dri/renderD131"],"groups":[44,109]},\
                "fault":null}],"sharing":2}]}""";
        var leases = List.of(new Lease(
                "folder/job#7/12",
                "folder/job#7",
                "a",
                List.of(Fleets.amd("GPU-1", "3", 131)),
                2,
                77,
                77,
                "",
                LeaseState.IN_USE));
        assertThat(LedgerFormat.read(saved, 77)).isEqualTo(leases);
        assertThat(LedgerFormat.read(LedgerFormat.write(leases), 99)).isEqualTo(leases);
        assertThat(LedgerFormat.write(leases))
                .startsWith("{\"format\":2,")
                .endsWith("\"sharing\":2,\"asked\":77,\"began\":77,\"wanted\":\"\"}]}");
        for (String damaged : List.of(
                "",
                "null",
                saved.substring(0, 90),
                saved.replace("\"format\":1", "\"format\":3"),
                "{\"format\":2,\"leases\":[null]}",
                "{\"format\":2,\"leases\":[{}]}")) {
            assertThatThrownBy(() -> LedgerFormat.read(damaged, 0)).isInstanceOf(GpuCiException.class);
        }
    }
}
