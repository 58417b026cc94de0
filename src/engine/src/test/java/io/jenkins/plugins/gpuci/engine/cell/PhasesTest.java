package io.jenkins.plugins.gpuci.engine.cell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class PhasesTest {
    @Test
    void aWaitIsTimedApartFromItsPhase() {
        Phases phases = Phases.EMPTY
                .then("test", false, 0, 0)
                .then("test", true, 100, 10)
                .then("test", false, 5100, 20);

        assertThat(Phases.millisByPhase(phases.spansUntil(6000))).isEqualTo(Map.of("test", 1000L, "waiting", 5000L));
    }

    @Test
    void aRequestThatIsServedAtOnceIsNoWait() {
        Phases phases = Phases.EMPTY
                .then("queue", true, 0, 0)
                .then("test", false, 10, 5)
                .then("test", true, 100, 10)
                .then("test", false, 300, 20);

        assertThat(phases.spansUntil(900)).containsExactly(new PhaseSpan("test", false, 0, 900, 0));
    }

    @Test
    void aLoopOfPhasesKeepsItsWholeTimeInABoundedRecord() {
        Phases phases = Phases.EMPTY;
        for (int round = 0; round < 5000; round++) {
            phases = phases.then("round " + round, false, round, round);
        }

        assertThat(phases.spansUntil(5000)).hasSize(301);
        assertThat(Phases.millisByPhase(phases.spansUntil(5000))).containsEntry("later phases", 4700L);
    }
}
