package io.jenkins.plugins.gpuci.plugin.cells;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class CellClockTest {
    @Test
    void waitsThatOverlapAreGivenBackOnce() throws Exception {
        long began = System.currentTimeMillis();
        var clock = new CellClock(Duration.ZERO);
        Thread.sleep(20);
        clock.stopFor("first", began);
        clock.stopFor("second", began);
        Thread.sleep(20);
        clock.goOnAfter("first");
        assertThat(clock.left().toMillis()).isLessThanOrEqualTo(0).isGreaterThan(-40);

        clock.goOnAfter("second");
        Thread.sleep(40);
        assertThat(clock.left().toMillis()).isLessThanOrEqualTo(-40);
    }
}
