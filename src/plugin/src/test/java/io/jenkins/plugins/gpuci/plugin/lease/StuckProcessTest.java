package io.jenkins.plugins.gpuci.plugin.lease;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hudson.model.Result;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.gpuci.fixtures.FakeCardMemory;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Strays;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.SimpleCommandLauncher;

/** Real processes that show no mark, as one that is stuck in a driver does, on one of two simulated cards. */
class StuckProcessTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    FakeGpuMachine machine;
    FakeCardMemory memory;
    Strays strays;

    @BeforeEach
    void twoCards() throws Exception {
        machine = controller.newMachine().nvidia(A100, 2);
        memory = new FakeCardMemory(machine);
        strays = new Strays(controller.newFolder());
    }

    @AfterEach
    void endTheStrays() {
        strays.close();
    }

    /** In the agent's own mount namespace, a pipe that nobody writes to takes the place of the process's variables. */
    @Test
    void oneWhoseVariablesNeverComeHoldsBackOnlyItsOwnCard() throws Exception {
        assumeTrue(new ProcessBuilder("sh", "-c", "unshare -rm true").start().waitFor() == 0);
        Path pipe = controller.newFolder().resolve("pipe");
        var command = (SimpleCommandLauncher) controller.rule().createComputerLauncher(null);
        String variables = machine.environment().entrySet().stream()
                .map(variable -> "'" + variable + "'")
                .collect(Collectors.joining(" "));
        var agent = new DumbSlave(
                "agent",
                controller.newFolder().toString(),
                new SimpleCommandLauncher("unshare -rm env " + variables + " " + command.cmd));
        controller.jenkins().addNode(agent);
        controller.rule().waitOnline(agent);

        assertOnlyItsCardIsHeldBack(
                strays.sleeper("stuck"), "mkfifo %s; mount --bind %1$s /proc/$!/environ".formatted(pipe));
    }

    /** Once its first thread has ended, a process looks like one that is dying. */
    @Test
    void oneThatNeverFinishesDyingHoldsBackOnlyItsOwnCard() throws Exception {
        controller.agent("agent", machine, 1);
        String halfDead =
                """
                exec python3 -c 'import ctypes, threading, time
                threading.Thread(target=time.sleep, args=[300]).start()
                ctypes.CDLL(None).pthread_exit(None)'""";

        assertOnlyItsCardIsHeldBack(
                strays.command("stuck", "", halfDead), "while [ -e /proc/$!/root ]; do sleep 0.1; done");
    }

    void assertOnlyItsCardIsHeldBack(String stray, String sticking) throws Exception {
        controller.build(
                Result.SUCCESS,
                "gpuNode { sh 'set +x; %s >/dev/null 2>&1 & %s; %s; %s' }"
                        .formatted(stray, strays.awaiting("stuck"), sticking, memory.holdNvidiaCommand(0, "0", 4000)));
        strays.pid("stuck");
        await("the clean-up has met it", () -> Cards.leases().stream()
                .flatMap(lease -> Leases.get().handOverOf(lease).stream())
                .anyMatch(status -> status.contains("stuck")));

        for (int build = 0; build < 2; build++) {
            controller.rule().assertLogContains(machine.nvidiaId(1), controller.build(Result.SUCCESS, "gpuNode {}"));
        }
        var both = controller.start("gpuNode(count: 2) {}");
        await("the other card is handed on", () -> Cards.leases().size() == 1);
        Cards.awaitQueued("in use");

        memory.holdNvidiaUnseen(0, 0);
        controller.rule().assertBuildStatusSuccess(controller.rule().waitForCompletion(both));
    }
}
