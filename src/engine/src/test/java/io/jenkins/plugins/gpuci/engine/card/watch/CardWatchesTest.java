package io.jenkins.plugins.gpuci.engine.card.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.vendors.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import io.jenkins.plugins.gpuci.fixtures.FakeCardProcesses;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The processes are real, and the cards are stand-ins. */
class CardWatchesTest {
    @TempDir
    Path scratch;

    private FakeGpuMachine machine;
    private FakeCardProcesses processes;
    private Host host;
    private List<Card> cards;

    private void twoCards(Vendor vendor) throws Exception {
        machine = new FakeGpuMachine(scratch);
        if (vendor == Vendor.AMD) {
            machine.amd(FakeGpuMachine.MI210, 2);
        } else {
            machine.nvidia(FakeGpuMachine.A100, 2);
        }
        processes = new FakeCardProcesses(machine);
        host = Host.of(machine.environment());
        cards = Probe.cards(host).cards();
    }

    @AfterEach
    void stop() throws InterruptedException {
        for (String mark : List.of("busy", "idle", "outer", "inner", "lease")) {
            CardWatches.end(mark);
        }
    }

    private Map<String, String> variables(int card, String marks) {
        Map<String, String> variables = new HashMap<>(host.environment());
        variables.putAll(LeaseEnvironment.of(List.of(cards.get(card))));
        variables.put(LeaseMark.VARIABLE, marks);
        return variables;
    }

    private void watch(int card, String mark) throws InterruptedException {
        CardWatches.begin(host, mark, List.of(cards.get(card)), false);
    }

    private void run(int card, String marks, String script) throws Exception {
        var done = new Command(List.of("/bin/sh", "-c", script), variables(card, marks), Duration.ofMinutes(1)).run();
        assertThat(done.status()).as(done.output()).isZero();
    }

    private static CardUse end(String mark) throws InterruptedException {
        return CardWatches.end(mark).orElseThrow();
    }

    @ParameterizedTest
    @EnumSource(Vendor.class)
    void eachLeaseIsCreditedWithItsOwnProcessesAlone(Vendor vendor) throws Exception {
        twoCards(vendor);
        watch(0, "busy");
        watch(1, "idle");

        run(0, "busy", "open-card");
        run(1, "", "open-card");

        assertThat(end("busy"))
                .isEqualTo(new CardUse(1, List.of(LeaseEnvironment.describe(cards.subList(0, 1))), "", ""));
        assertThat(end("idle").leftUnused()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(Vendor.class)
    void aProcessOnAnotherCardIsNamed(Vendor vendor) throws Exception {
        twoCards(vendor);
        watch(0, "outer");

        run(1, "outer", "open-card");

        assertThat(end("outer").trespass())
                .matches(
                        "open-card \\(pid \\d+\\) opened the card at (0000:1b:00.0|/dev/dri/renderD129), outside the lease");
    }

    @Test
    void aLeaseInsideAnotherHasACardOfItsOwn() throws Exception {
        twoCards(Vendor.NVIDIA);
        watch(0, "outer");
        watch(1, "inner");

        run(1, "outer,inner", "open-card");

        assertThat(CardWatches.use(variables(1, "outer,inner"), CardWatches.WHOLE_LEASE)
                        .opened())
                .hasSize(1);
        assertThat(end("outer")).isEqualTo(new CardUse(1, List.of(), "", ""));
    }

    @Test
    void aChildWithNoVariablesCountsAndWhatCameBeforeASuiteDoesNot() throws Exception {
        twoCards(Vendor.NVIDIA);
        watch(0, "lease");

        run(0, "lease", "env -i \"$(command -v open-card)\"; sleep 0.2");

        assertThat(CardWatches.use(variables(0, "lease"), System.nanoTime()).leftUnused())
                .isTrue();
        assertThat(end("lease").opened()).hasSize(1);
    }

    @Test
    void aListThatHidesProcessesVerifiesNothing() throws Exception {
        twoCards(Vendor.NVIDIA);
        processes.hide();
        watch(0, "lease");

        run(0, "lease", "open-card");

        assertThat(end("lease").describe("it")).contains("not verified, as the driver did not list");
    }

    @Test
    void norDoesADriverThatStopsAnswering() throws Exception {
        twoCards(Vendor.NVIDIA);
        watch(0, "lease");

        machine.breakDriver("Failed to initialize NVML");
        run(0, "lease", "sleep 0.3");

        assertThat(end("lease").unwatched()).isNotEmpty();
    }

    @Test
    void norAProcessWhosePidMeansNothingHere() throws Exception {
        twoCards(Vendor.AMD);
        Files.createSymbolicLink(
                Files.createDirectories(machine.sysroot().resolve("proc/self/ns"))
                        .resolve("pid"),
                Path.of("pid:[4026532001]"));
        watch(0, "lease");

        run(0, "lease", "open-card");

        assertThat(end("lease"))
                .isEqualTo(new CardUse(1, List.of(), "", "the agent cannot tell whose process opened it"));
    }

    @Test
    void whatWasSeenOutlastsTheWatchButNotTheLease() throws Exception {
        twoCards(Vendor.NVIDIA);
        watch(0, "lease");
        run(0, "lease", "open-card");
        run(1, "lease", "open-card");

        CardWatches.forgetAll();
        CardUse meanwhile = CardWatches.use(variables(0, "lease"), CardWatches.WHOLE_LEASE);
        CardWatches.begin(host, "lease", cards.subList(0, 1), true);

        assertThat(List.of(meanwhile, end("lease"))).allSatisfy(use -> {
            assertThat(use.opened()).hasSize(1);
            assertThat(use.trespass()).endsWith("outside the lease");
        });
        assertThat(CardWatches.use(variables(0, "lease"), CardWatches.WHOLE_LEASE))
                .isEqualTo(new CardUse(1, List.of(), "", "no watch was kept on it"));
    }

    @Test
    void aWatchThatBeganLateVouchesOnlyForWhatCameAfter() throws Exception {
        twoCards(Vendor.NVIDIA);
        CardWatches.begin(host, "lease", cards.subList(0, 1), true);

        assertThat(CardWatches.use(variables(0, "lease"), System.nanoTime()).leftUnused())
                .isTrue();
        assertThat(end("lease").unwatched()).contains("interrupted");
    }
}
