package io.jenkins.plugins.gpuci.engine.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.card.architecture.Targets;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatedLimitsTest {
    private static String[] names(int count) {
        return IntStream.range(0, count).mapToObj(number -> "name" + number).toArray(String[]::new);
    }

    @Test
    void aRequestNamesAtMostAHundredComponents() throws Exception {
        assertThat(Agent.request("cuda@12", names(100)).components()).hasSize(100);
        assertThatThrownBy(() -> Agent.request("cuda@12", names(101))).hasMessageContaining("at most 100");
        assertThatThrownBy(() -> Agent.request("rocm@6", names(101))).hasMessageContaining("at most 100");
    }

    @Test
    void aRequestOrAPlacementNamesAtMostAHundredArchitectures() throws Exception {
        assertThat(Targets.parse(Collections.nCopies(100, "90"))).hasSize(1);
        assertThatThrownBy(() -> Targets.parse(Collections.nCopies(101, "90"))).hasMessageContaining("at most 100");
        assertThatThrownBy(() -> Agent.forCards("cuda@12", names(101))).hasMessageContaining("at most 100");
    }
}
