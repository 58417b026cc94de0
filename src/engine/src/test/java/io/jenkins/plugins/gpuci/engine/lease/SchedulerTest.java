package io.jenkins.plugins.gpuci.engine.lease;

import static io.jenkins.plugins.gpuci.engine.lease.Fleets.card;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.machine;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.on;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.queued;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchedulerTest {
    final Map<String, Integer> idle = new HashMap<>();
    final Scheduler scheduler = new Scheduler(node -> idle.getOrDefault(node, 9));

    /** The ids of the cards that a request holds after asking, or after one more pass of the queue. */
    List<String> ask(Request request) {
        scheduler.enqueue(request);
        return held(request.id());
    }

    List<String> held(String id) {
        Fleets.start(scheduler, id);
        return scheduler.lease(id).stream()
                .flatMap(lease -> lease.cards().stream())
                .map(Card::id)
                .toList();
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
        assertThat(scheduler.explain(scheduler.requests().get(1))).endsWith("earlier requests come first");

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
        assertThat(scheduler.explain(scheduler.requests().get(0))).endsWith("no free executor");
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
        assertThat(scheduler.offerTo("1")).contains("b");
        assertThat(scheduler.decline("1", "b")).isTrue();
        assertThat(scheduler.offerTo("1")).contains("a");
        assertThat(scheduler.decline("1", "a")).isFalse();
    }

    @Test
    void aConfirmedOfferCannotBeTakenByAnEarlierRequest() throws Exception {
        scheduler.put(machine("a", 8));
        var earlier = on("a", "earlier", 1);
        scheduler.enqueue(queued("confirmed", "gpu", 1));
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
        assertThatThrownBy(() -> scheduler.requirePossible(on("a", "two", 2)))
                .hasMessageContaining("a has 1 x Model 8");
        var one = on("a", "one", 1);
        scheduler.requirePossible(one);
        assertThat(ask(one)).isEmpty();
        assertThat(scheduler.explain(one)).endsWith("faulty or out of service");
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
        assertThatThrownBy(() -> scheduler.requirePossible(on("a", "greedy", 2, "first")))
                .hasMessageContaining("wait on itself");
        assertThatThrownBy(() -> scheduler.requirePossible(queued("greedy", "gpu", 2, "first")))
                .hasMessageContaining("wait on itself");

        var inner = on("a", "inner", 1, "first");
        scheduler.requirePossible(inner);
        ask(inner);
        assertThatThrownBy(() -> scheduler.requirePossible(on("a", "mutual", 1, "second")))
                .hasMessageContaining("wait on itself");
    }

    @Test
    void theCardsOfAFailedBuildRestUntilTheyHaveBeenChecked() throws Exception {
        scheduler.put(machine("a", 8));
        ask(on("a", "failed", 1));
        ask(on("a", "next", 1));
        var check = new CompletableFuture<>();
        scheduler.releaseAfter("failed", check);
        assertThat(scheduler.leases()).isEmpty();
        check.complete(null);
        assertThat(held("next")).containsExactly("a0");
    }

    @Test
    void leasesInFormatOneAreReadWhole() throws Exception {
        String saved =
                """
                {"format":1,"leases":[{"id":"folder/job#7/12","owner":"folder/job#7","node":"a","cards":[{"vendor":"AMD",\
                "id":"GPU-1","model":null,"arch":"gfx942","memoryMiB":24560,"driverVersion":null,"migProfile":null,\
                "busId":null,"access":{"selector":"3","deviceFiles":["/dev/kfd","/dev/dri/renderD131"],"groups":[44,109]},\
                "fault":null}],"sharing":2}]}""";
        var leases =
                List.of(new Lease("folder/job#7/12", "folder/job#7", "a", List.of(Fleets.amd("GPU-1", "3", 131)), 2));
        assertThat(LedgerFormat.read(saved)).isEqualTo(leases);
        assertThat(LedgerFormat.read(LedgerFormat.write(leases))).isEqualTo(leases);
        for (String damaged : List.of("", saved.substring(0, 90), saved.replace("\"format\":1", "\"format\":2"))) {
            assertThatThrownBy(() -> LedgerFormat.read(damaged)).isInstanceOf(GpuCiException.class);
        }
    }
}
