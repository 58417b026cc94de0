package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.jenkins.plugins.gpuci.engine.lease.history.CardTime;
import io.jenkins.plugins.gpuci.engine.lease.history.Charge;
import io.jenkins.plugins.gpuci.engine.lease.history.History;
import io.jenkins.plugins.gpuci.engine.lease.history.Period;
import io.jenkins.plugins.gpuci.engine.lease.history.RequestedCards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The page over 90 days of a hundred thousand leases and of a million, in alternating rounds on one controller. */
@Tag("benchmark")
class UsagePageBenchmarkTest {
    static final long DAYS_90 = Duration.ofDays(90).toMillis();
    static final int PROJECTS = 50;
    static final int ROUNDS = 31;

    @RegisterExtension
    static final Controller controller = new Controller();

    static Path fill(int leases) throws Exception {
        Path folder = controller.newFolder();
        var history = new History(folder, (file, cause) -> fail(cause));
        var random = new Random(1);
        long now = System.currentTimeMillis();
        for (int i = 0; i < leases; i++) {
            long began = now - DAYS_90 + DAYS_90 / leases * i;
            long held = 1000 + random.nextInt(600_000);
            String job = "project-" + random.nextInt(PROJECTS) + "/branch-" + random.nextInt(20);
            var ask = new RequestedCards(1 << random.nextInt(3), "label-" + random.nextInt(8));
            history.addWait(job, ask, began - (long) Math.exp(random.nextDouble(15)), began);
            history.add(
                    job,
                    new Charge(
                            began,
                            Math.min(began + held, now),
                            "model-" + random.nextInt(6),
                            new CardTime(held, held, held / 3)));
        }
        history.save();
        long start = System.nanoTime();
        new History(folder, (file, cause) -> fail(cause));
        System.out.printf(
                "%d leases: %.1f MB on disk, read in %d ms%n",
                leases, FileUtils.sizeOfDirectory(folder.toFile()) / 1e6, (System.nanoTime() - start) / 1_000_000);
        return folder;
    }

    @Test
    void tenTimesTheLeasesTakeAtMostTwiceTheTime() throws Exception {
        for (int i = 0; i < PROJECTS; i++) {
            controller.rule().createFolder("project-" + i);
        }
        var histories = List.of(
                new History(fill(100_000), (file, cause) -> fail(cause)),
                new History(fill(1_000_000), (file, cause) -> fail(cause)));
        var loaded = FleetHistory.class.getDeclaredField("loaded");
        loaded.setAccessible(true);
        var http = HttpClient.newHttpClient();
        for (Period period : List.of(Period.DAY, Period.WEEK, Period.QUARTER)) {
            var request = HttpRequest.newBuilder(
                            controller.rule().getURL().toURI().resolve("gpus/usage/?period=" + period.id()))
                    .build();
            double[][] millis = new double[2][ROUNDS];
            for (int round = -ROUNDS; round < ROUNDS; round++) {
                for (int size = 0; size < 2; size++) {
                    loaded.set(FleetHistory.get(), histories.get(size));
                    long start = System.nanoTime();
                    String page = http.send(request, HttpResponse.BodyHandlers.ofString())
                            .body();
                    millis[size][Math.max(round, 0)] = (System.nanoTime() - start) / 1e6;
                    assertThat(page).contains("project-49", "label-7");
                }
            }
            Stream.of(millis).forEach(Arrays::sort);
            double few = millis[0][ROUNDS / 2];
            double many = millis[1][ROUNDS / 2];
            System.out.printf(
                    "%s: %.1f ms with 100,000 leases, %.1f ms with a million, ratio %.2f%n",
                    period.id(), few, many, many / few);
            assertThat(many / few).isLessThanOrEqualTo(2);
        }
    }
}
