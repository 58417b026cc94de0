package io.jenkins.plugins.gpuci.plugin.lease;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.util.StreamTaskListener;
import io.jenkins.plugins.gpuci.engine.lease.Obstacle;
import io.jenkins.plugins.gpuci.engine.lease.WaitReason;
import java.io.ByteArrayOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WaitLogTest {
    final ByteArrayOutputStream text = new ByteArrayOutputStream();
    final WaitLog log = new WaitLog(new StreamTaskListener(text, UTF_8));

    void see(int times, Obstacle... inTurn) {
        for (int i = 0; i < times; i++) {
            Stream.of(inTurn).forEach(obstacle -> log.see(WaitReason.forAgent(null, obstacle)));
        }
    }

    @Test
    void onlyACauseThatLastsIsToldAndOnlyOnce() {
        see(3, Obstacle.STARTING);
        assertThat(text.toString(UTF_8)).isEmpty();
        see(100, Obstacle.NO_AGENT);
        see(100, Obstacle.AGENTS_BUSY, Obstacle.WITHDRAWN);
        see(100, Obstacle.objection("3 are running"), Obstacle.objection("4 are running."));
        see(100, Obstacle.NO_AGENT);
        String none =
                "Waiting for an agent: no online agent has what it needs. It goes on when such an agent connects.";
        assertThat(text.toString(UTF_8).lines())
                .containsExactly(
                        none, "Waiting for an agent: 4 are running. It goes on when Jenkins lets it start.", none);
    }

    @Test
    void causesThatKeepChangingAreToldEverLessOften() {
        for (int i = 0; i < 100; i++) {
            see(10, Obstacle.NO_AGENT);
            see(10, Obstacle.AGENTS_BUSY);
        }
        assertThat(text.toString(UTF_8).lines()).hasSize(4);
    }
}
