package io.jenkins.plugins.gpuci.engine.lease.history;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest {
    static final long HOUR = 3_600_000;
    static final long NOW = Instant.parse("2026-03-10T12:30:00Z").toEpochMilli();
    static final RequestedCards ONE = new RequestedCards(1, "gpu");

    @TempDir
    Path folder;

    final List<Path> damaged = new ArrayList<>();

    History open() {
        return new History(folder, (file, cause) -> damaged.add(file));
    }

    static Charge halfBusy(long from, long to) {
        return new Charge(from, to, "H100", new CardTime(to - from, to - from, (to - from) / 2));
    }

    static long held(History history, Period period) {
        return history.report(period, NOW, UTC).sums().total().held();
    }

    @Test
    void dividesTimeAmongTheHoursInWhichItFellAndOutlastsARestart() throws Exception {
        var history = open();
        history.add("team/app/main", halfBusy(NOW - 2 * HOUR, NOW));
        history.add("team/app/PR-1", halfBusy(NOW - 50 * HOUR, NOW - 49 * HOUR));
        history.add("solo", halfBusy(NOW - 500 * HOUR, NOW - 499 * HOUR));
        history.add(new Capacity.Offered(NOW - HOUR, NOW, Map.of("H100", 8 * HOUR)));
        history.addWait("solo", ONE, NOW - 9000, NOW);
        history.save();

        var day = open().report(Period.DAY, NOW, UTC);
        assertThat(day.steps())
                .hasSize(24)
                .extracting(step -> step.time().held())
                .endsWith(0L, HOUR / 2, HOUR, HOUR / 2);
        assertThat(day.steps()).extracting(UsageReport.Interval::available).endsWith(0L, 4 * HOUR, 4 * HOUR);
        assertThat(day.sums().waits().get(ONE).worstMillis()).isEqualTo(9000);
        assertThat(day.sums().waits().get(ONE).jobs()).containsExactly("solo");
        assertThat(open().report(Period.WEEK, NOW, UTC).sums().projects())
                .isEqualTo(Map.of("team", new CardTime(3 * HOUR, 3 * HOUR, 3 * HOUR / 2)));
        assertThat(held(open(), Period.QUARTER)).isEqualTo(4 * HOUR);
        assertThat(damaged).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"UTC, 13", "Pacific/Auckland, 2", "America/Los_Angeles, 6", "Asia/Kolkata, 19"})
    void todayBeginsWithTheHourOfTheViewersMidnight(String zone, int hours) {
        var history = open();
        history.add("app", halfBusy(NOW - 48 * HOUR, NOW));
        var today = history.report(Period.TODAY, NOW, ZoneId.of(zone));
        assertThat(today.steps()).hasSize(hours);
        assertThat(today.sums().total().held()).isEqualTo(hours * HOUR - HOUR / 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{\"format\":1,\"avai",
                "\0\0\0",
                "{\"format\":1}",
                "{\"format\":2,\"available\":{},\"models\":{},\"projects\":{},\"waits\":[]}",
                "{\"format\":1,\"available\":{\"a\":null},\"models\":{},\"projects\":{},\"waits\":[]}",
                "{\"format\":1,\"available\":{},\"models\":{\"a\":{\"held\":-1,\"measured\":0,\"busy\":0}},\"projects\":{},\"waits\":[]}",
                "{\"format\":1,\"available\":{},\"models\":{},\"projects\":{},\"waits\":[null]}"
            })
    void aDamagedFileCostsOnlyItself(String content) throws Exception {
        var history = open();
        history.add("a", halfBusy(NOW - 2 * HOUR, NOW));
        history.save();
        Path file = folder.resolve("hours/2026-03-10T11Z.json");
        assertThat(file).exists();
        Files.writeString(file, content);

        history = open();
        assertThat(damaged).containsExactly(file);
        assertThat(held(history, Period.DAY)).isEqualTo(HOUR);
        assertThat(held(history, Period.QUARTER)).isEqualTo(2 * HOUR);
    }

    @Test
    void readsFormatOne() throws Exception {
        Files.writeString(
                Files.createDirectories(folder.resolve("days")).resolve("2026-03-09T00Z.json"),
                """
                {"format":1,"available":{"H100":9},"models":{"H100":{"held":3,"measured":2,"busy":1}},
                 "projects":{"a":{"held":3,"measured":2,"busy":1}},
                 "waits":[{"ask":{"cards":1,"label":"gpu"},"worst":9000,"classes":{"72":2,"96":1},"jobs":["a/b"]}]}""");
        var sums = open().report(Period.QUARTER, NOW, UTC).sums();
        assertThat(sums.total()).isEqualTo(new CardTime(3, 2, 1));
        assertThat(sums.waits().get(ONE).medianMillis()).isCloseTo(1000, withinPercentage(5));
    }

    @Test
    void isBoundedInFilesAndNamesButLosesNoHours() throws Exception {
        var history = open();
        history.add("old", halfBusy(NOW - 3000 * HOUR, NOW - 2999 * HOUR));
        history.save();
        history.add("long", halfBusy(NOW - 2500 * HOUR, NOW));
        for (int i = 0; i < 2000; i++) {
            history.add("job-" + i, halfBusy(NOW - 1000, NOW));
            history.addWait("job-" + i, new RequestedCards(1, i % 2 == 0 ? "gpu" : "label-" + i), NOW - i, NOW);
        }
        history.save();
        assertThat(folder.resolve("hours").toFile().list()).hasSize(168);
        assertThat(folder.resolve("days").toFile().list()).hasSize(90);
        var sums = open().report(Period.DAY, NOW, UTC).sums();
        assertThat(sums.projects()).hasSize(Sums.PROJECT_LIMIT + 1).containsKey(Sums.OTHER);
        assertThat(sums.projects().values().stream().reduce(CardTime.NONE, CardTime::plus))
                .isEqualTo(sums.total());
        assertThat(sums.waits()).hasSize(Sums.ASK_LIMIT + 1);
        assertThat(sums.waits().values().stream().mapToLong(Waits::count).sum()).isEqualTo(2000);
        assertThat(sums.waits().get(ONE).jobs()).hasSize(Waits.JOB_LIMIT);
    }

    @Test
    void aClockThatLeapsAheadWipesNothingOut() throws Exception {
        var history = open();
        history.add("a", halfBusy(NOW - HOUR, NOW));
        history.addWait("a", ONE, NOW, NOW + 100_000 * HOUR);
        history.save();
        assertThat(held(open(), Period.DAY)).isEqualTo(HOUR);
    }

    @Test
    void followsAProjectIntoAFolder() throws Exception {
        var history = open();
        history.add("app", halfBusy(NOW - HOUR, NOW));
        history.add("team/lib", halfBusy(NOW - HOUR, NOW));
        history.addWait("app", ONE, NOW, NOW);
        history.save();
        history.rename("app", "team/app");
        history.save();
        var sums = open().report(Period.DAY, NOW, UTC).sums();
        assertThat(sums.projects()).isEqualTo(Map.of("team", new CardTime(2 * HOUR, 2 * HOUR, HOUR)));
        assertThat(sums.waits().get(ONE).jobs()).containsExactly("team/app");
    }

    @Test
    void theMedianIsWithinFivePercent() {
        var random = new Random(1);
        for (int round = 0; round < 300; round++) {
            long[] all = random.doubles(1 + random.nextInt(50), 0, 20)
                    .mapToLong(power -> (long) Math.exp(power))
                    .sorted()
                    .toArray();
            var waits = new Waits();
            LongStream.of(all).forEach(millis -> waits.add("a", millis));
            long median = all[(all.length - 1) / 2];
            assertThat((double) waits.medianMillis()).isBetween(median * 0.95 - 1, median * 1.05 + 1);
            assertThat(waits.worstMillis()).isEqualTo(all[all.length - 1]);
        }
    }
}
