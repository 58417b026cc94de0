package io.jenkins.plugins.gpuci.engine.lease;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileLeasesTest {
    @TempDir
    Path folder;

    Machine machine = Fleets.machine("a", 8, 8);

    FileLeases.Held acquire(int count, Map<String, String> environment) throws Exception {
        return new FileLeases(folder)
                .acquire(machine, Need.of(null, count), environment, Duration.ofMillis(1), line -> {});
    }

    @Test
    void aRequestTakesAllOfItsCardsOrNone() throws Exception {
        var first = acquire(1, Map.of());
        try (var second = acquire(1, Map.of())) {
            first.close();
            assertThatThrownBy(() -> acquire(2, Map.of())).hasMessageStartingWith("Timed out waiting for 2 cards");
            try (var third = acquire(1, Map.of())) {
                assertThat(third.cards()).isEqualTo(first.cards()).isNotEqualTo(second.cards());
            }
        }
    }

    @Test
    void aNestedRequestThatWouldWaitOnItselfFailsAtOnce() throws Exception {
        try (var outer = acquire(2, Map.of())) {
            assertThatThrownBy(() -> acquire(1, LeaseEnvironment.of(outer.cards())))
                    .hasMessageContaining("wait on itself");
        }
    }

    @Test
    void theCardsOfAJenkinsLeaseAreTheCallersToUse() throws Exception {
        try (var held = acquire(2, LeaseEnvironment.of(machine.cards()))) {
            assertThat(held.cards()).hasSize(2);
        }
    }

    @Test
    void aFaultyCardIsNamed() {
        machine = Fleets.machine("a", 1, List.of(Fleets.card("a0", 8).withFault("too hot")));
        assertThatThrownBy(() -> acquire(1, Map.of())).hasMessageEndingWith("Model 8 is faulty: too hot");
    }
}
