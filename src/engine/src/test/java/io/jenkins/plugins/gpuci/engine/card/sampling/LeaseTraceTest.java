package io.jenkins.plugins.gpuci.engine.card.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeaseTraceTest {
    static final long BEGAN = 1_000_000;
    static final Card FIRST = card("GPU-1");
    static final Card SECOND = card("GPU-2");

    static Card card(String id) {
        return new Card(Vendor.NVIDIA, id, "H200", "sm_90", 143771, null, null, null, Access.by(id), null);
    }

    static LeaseTrace trace(Card... cards) {
        return new LeaseTrace(List.of(cards), BEGAN - 12_000, BEGAN);
    }

    static void read(LeaseTrace trace, Card card, int fromSecond, int toSecond, Integer utilization, Integer memory) {
        for (long time = fromSecond * 1000L + 500; time <= toSecond * 1000L; time += 500) {
            trace.add(new CardSample(card.id(), BEGAN + time, utilization, memory));
        }
    }

    static LeaseActivity after(int seconds, LeaseTrace trace) {
        trace.end(BEGAN + seconds * 1000L);
        return trace.activity();
    }

    @Test
    void countsNeitherTheLastHoldersWorkNorTheNextOnes() {
        var trace = trace(FIRST);
        trace.add(new CardSample(FIRST.id(), BEGAN + 100, 100, 90_000));
        read(trace, FIRST, 0, 10, 20, 600);
        read(trace, FIRST, 10, 20, 60, 4623);
        read(trace, SECOND, 0, 20, 100, 90_000);
        trace.end(BEGAN + 20_000);
        read(trace, FIRST, 20, 22, 100, 90_000);
        assertThat(trace.activity().report())
                .containsExactly(
                        "Held 1 card for 20 s after a wait of 12 s: utilization 40% mean, 60% peak; peak memory 4623 MiB");
    }

    @Test
    void whatWasNotMeasuredIsUnknown() {
        assertThat(after(600, trace(FIRST)).report())
                .containsExactly(
                        "Held 1 card for 10 min 0 s after a wait of 12 s: utilization unknown; peak memory unknown");
        var slice = trace(FIRST);
        for (long time = 1100; time < 600_000; time += 5100) {
            slice.add(new CardSample(FIRST.id(), BEGAN + time, 4000, 70));
        }
        assertThat(after(600, slice).report())
                .singleElement()
                .asString()
                .endsWith("utilization unknown; peak memory 70 MiB");
    }

    @Test
    void aGapIsMarkedAndIsNotIdleness() {
        var trace = trace(FIRST);
        read(trace, FIRST, 75, 100, 80, 10);
        var activity = after(100, trace);
        assertThat(activity.report().get(0))
                .endsWith("80% mean, 80% peak; peak memory 10 MiB (partial: 25% was measured)");
        assertThat(activity.cards().get(0).utilization()).startsWith(null, null).endsWith(80, 80);

        var oneOfTwo = trace(FIRST, SECOND);
        read(oneOfTwo, FIRST, 0, 2, 80, 10);
        assertThat(after(2, oneOfTwo).isPartial()).isTrue();
    }

    @Test
    void aLongLeaseKeepsItsShapeAndPeaksInFewSteps() {
        var trace = trace(FIRST);
        read(trace, FIRST, 0, 40_000, 0, 1);
        trace.add(new CardSample(FIRST.id(), BEGAN + 5000, 0, 777));
        read(trace, FIRST, 40_000, 80_000, 100, 1);
        var card = after(80_000, trace).cards().get(0);
        assertThat(card.utilization()).hasSizeBetween(60, 120).startsWith(0).endsWith(100);
        assertThat(card.memoryMiB()).hasSameSizeAs(card.utilization()).startsWith(777, 1);
        assertThat(card.meanUtilization()).isCloseTo(50, within(0.01));
    }

    @ParameterizedTest
    @CsvSource({"59,0,0,", "90,0,0,showed no work", "90,1,2,mostly idle", "90,90,0,1 of the 2 cards", "90,6,90,"})
    void hintsAtTheRemedyForIdleCards(int seconds, int first, int second, String hint) {
        var trace = trace(FIRST, SECOND);
        read(trace, FIRST, 0, seconds, first, 0);
        read(trace, SECOND, 0, seconds, second, 0);
        var given = after(seconds, trace).hint();
        assertThat(given.isPresent()).isEqualTo(hint != null);
        given.ifPresent(text -> assertThat(text).contains(hint));
    }

    @Test
    void agreesWithARecordingOfRealTestsAtFiveTimesTheRate() throws Exception {
        Path recording = Checkout.corpus().resolve("h200-at-work/clic-samples-100ms.csv");
        assumeTrue(Files.exists(recording));
        var rows = Files.readAllLines(recording).stream()
                .map(line -> line.split(", "))
                .filter(row -> row.length == 4)
                .toList();
        var times = rows.stream()
                .map(row -> LocalDateTime.parse(row[0], DateTimeFormatter.ofPattern("uuuu/MM/dd HH:mm:ss.SSS"))
                        .toInstant(ZoneOffset.UTC)
                        .toEpochMilli())
                .toList();
        var trace = new LeaseTrace(List.of(FIRST), times.get(0), times.get(0));
        for (int i = 0; i < rows.size(); i += 5) {
            trace.add(new CardSample(
                    FIRST.id(), times.get(i), Integer.valueOf(rows.get(i)[1]), Integer.valueOf(rows.get(i)[2])));
        }
        trace.end(times.get(rows.size() - 1));
        double mean = rows.stream()
                .mapToInt(row -> Integer.parseInt(row[1]))
                .average()
                .orElseThrow();
        assertThat(trace.activity().cards().get(0).meanUtilization()).isCloseTo(mean, within(0.5));
        assertThat(trace.activity().hint().orElseThrow()).contains("testsPerCard");
    }
}
