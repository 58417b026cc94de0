package io.jenkins.plugins.gpuci.engine.toolchain.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.OtherProcess;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Root without its capabilities stands for an ordinary user, who can still read the class path. */
class OtherUsersTest {
    static final boolean ROOT = System.getProperty("user.name").equals("root");

    @RegisterExtension
    final Agent agent = new Agent();

    @BeforeEach
    void fillTheMirror() {
        agent.nvidia.standIn("12.1.1").standIn("13.0.2");
        agent.variables.put("STORE", agent.store.toString());
    }

    String asUser(String action, String request) throws Exception {
        List<String> command =
                new ArrayList<>(ROOT ? List.of("setpriv", "--bounding-set=-all", "--inh-caps=-all") : List.of());
        command.addAll(OtherProcess.command(action, agent.store, agent.nvidia.url(), request));
        return new Command(command, agent.variables, Duration.ofMinutes(2))
                .run()
                .output()
                .strip();
    }

    @Test
    void aReadOnlyStoreServesWhatItHasWithNoRequest() throws Exception {
        String home = agent.toolchains()
                .install(Agent.request("cuda@12.1.1"), Hold.UNTIL_EXIT)
                .home();
        agent.sh("chmod -R a-w \"$STORE\"");
        agent.drainRequests();

        assertThat(asUser("hold", "cuda@12")).isEqualTo(home);
        assertThat(agent.drainRequests()).isEmpty();
        assertThat(asUser("list", "cuda")).isEqualTo("12.1.1 true");
        assertThat(asUser("prune", "cuda")).endsWith("Prune it as its owner, where it can be written.");
        assertThat(asUser("install", "cuda@13")).startsWith("The store in " + agent.store + " cannot be written");
    }

    @Test
    void anInstallByAnotherUserIsUsedBuiltUponAndLeftAlone() throws Exception {
        assumeTrue(ROOT, "Only root can give files away");
        agent.install("cuda@13.0.2");
        agent.sh("find \"$STORE\" | sort > before");
        Path home = agent.home("cuda@12.1");
        agent.sh("find \"$STORE\" | sort | comm -13 before - | xargs -d '\\n' chown -h nobody");

        assertThat(asUser("hold", "cuda@12.1")).isEqualTo(home.toString());
        assertThat(Path.of(asUser("install", "cuda@12.1+cublas"), "include/cublas.h"))
                .exists();
        assertThat(asUser("prune", "cuda")).isEqualTo("removed 2, foreign 1");
        assertThat(asUser("list", "cuda")).isEqualTo("12.1.1 false");
    }
}
