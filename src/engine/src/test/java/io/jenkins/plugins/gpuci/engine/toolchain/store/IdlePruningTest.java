package io.jenkins.plugins.gpuci.engine.toolchain.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class IdlePruningTest {
    @RegisterExtension
    final Agent agent = new Agent();

    private Path lastUsed(String release, int daysAgo, Hold hold) throws Exception {
        agent.nvidia.standIn(release);
        Path home = Path.of(agent.toolchains()
                .install(Agent.request("cuda@" + release), hold)
                .home());
        return Files.setLastModifiedTime(home, FileTime.from(Instant.now().minus(Duration.ofDays(daysAgo))));
    }

    @Test
    void onlyWhatIsNeitherHeldNorRecentlyUsedGoes() throws Exception {
        Path idle = lastUsed("12.1.1", 31, Hold.NONE);
        Path recent = lastUsed("12.2.2", 29, Hold.NONE);
        Path held = lastUsed("12.3.2", 31, Hold.named("a long build"));
        Path usedAgain = lastUsed("12.4.1", 31, Hold.NONE);
        agent.install("cuda@12.4.1");

        agent.toolchains().prune(Duration.ofDays(30), Long.MAX_VALUE);

        assertThat(Folders.list(idle.getParent())).containsExactly(recent, held, usedAgain);
    }
}
