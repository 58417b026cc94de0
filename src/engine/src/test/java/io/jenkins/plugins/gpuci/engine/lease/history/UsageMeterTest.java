package io.jenkins.plugins.gpuci.engine.lease.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseState;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class UsageMeterTest {
    static final Card CARD = card("GPU-1");

    final UsageMeter meter = new UsageMeter();

    static Card card(String id) {
        return new Card(Vendor.NVIDIA, id, "H100", "sm_90", 81559, null, null, null, Access.by(id), null);
    }

    static Lease lease(String id, long began) {
        return new Lease(id, id + "#1", "agent", List.of(CARD), 2, began, began, "gpu", LeaseState.IN_USE);
    }

    void read(long from, long to, int utilization) {
        meter.record(
                "agent",
                LongStream.iterate(from + 500, time -> time <= to, time -> time + 500)
                        .mapToObj(time -> new CardSample(CARD.id(), time, utilization, 1))
                        .toList());
    }

    @Test
    void thoseWhoShareACardShareItsHours() {
        meter.open(lease("a", 1000), 1000);
        meter.open(lease("b", 11_000), 11_000);
        var a = meter.stop("a", 21_000).orElseThrow();
        var b = meter.stop("b", 41_000).orElseThrow();
        read(1000, 50_000, 40);
        assertThat(a.get().charges())
                .containsExactly(new Charge(1000, 21_000, "H100", new CardTime(15_000, 15_000, 6000)));
        assertThat(b.get().charges())
                .containsExactly(new Charge(11_000, 41_000, "H100", new CardTime(25_000, 25_000, 10_000)));
        assertThat(meter.stop("a", 60_000)).isEmpty();
    }

    @Test
    void aLeaseIsChargedAsItRunsButNotForTheTimeBeforeARestart() {
        meter.open(lease("a", 1000), 100_000);
        read(100_000, 110_000, 100);
        assertThat(meter.charge("a", 110_000))
                .extracting(Charge::time)
                .containsExactly(new CardTime(10_000, 10_000, 10_000));
        var closed = meter.stop("a", 115_000).orElseThrow().get();
        assertThat(closed.charges()).extracting(Charge::time).containsExactly(new CardTime(5000, 0, 0));
        assertThat(closed.activity().heldMillis()).isEqualTo(114_000);
        assertThat(closed.activity().isPartial()).isTrue();
    }

    @Test
    void samplesOnlyTheCardsOfWatchedLeasesThatRun() {
        meter.open(lease("a", 1000), 1000);
        assertThat(meter.cardsToSample("agent")).isEmpty();
        meter.watch("a");
        assertThat(meter.cardsToSample("agent")).containsExactly(CARD);
        assertThat(meter.cardsToSample("other")).isEmpty();
        meter.stop("a", 5000);
        assertThat(meter.cardsToSample("agent")).isEmpty();
        assertThat(meter.watch("a")).isFalse();
    }

    @Test
    void aCardIsAvailableOnceAndOnlyWhileItIsThereAndSound() {
        var capacity = new Capacity(0);
        capacity.put("a", List.of(CARD, card("GPU-2").withFault("lost")), 100);
        capacity.put("b", List.of(CARD), 200);
        capacity.put("a", List.of(), 300);
        capacity.put("b", List.of(), 400);
        assertThat(capacity.take(1000)).isEqualTo(new Capacity.Offered(0, 1000, Map.of("H100", 300L)));
        assertThat(capacity.take(2000).millisByModel()).isEmpty();
    }

    @Test
    void aRestartTakesEachLeaseUpWhereItWasLeft() throws Exception {
        var last = LastCharge.parse(
                LastCharge.of(List.of(lease("running", 1000)), 60_000).toJson());
        assertThat(last.unchargedSince(lease("running", 1000), 118_000)).isEqualTo(60_000);
        assertThat(last.unchargedSince(lease("younger", 70_000), 118_000)).isEqualTo(70_000);
        assertThat(last.unchargedSince(lease("ended", 1000), 118_000)).isEqualTo(118_000);
        for (String damaged : List.of("", "null", "{\"format\":1}", "{\"format\":2,\"running\":[]}")) {
            assertThatThrownBy(() -> LastCharge.parse(damaged)).isInstanceOf(IOException.class);
        }
    }
}
