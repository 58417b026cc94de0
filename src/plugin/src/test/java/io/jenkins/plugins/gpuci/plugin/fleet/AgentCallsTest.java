package io.jenkins.plugins.gpuci.plugin.fleet;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import jenkins.agents.ControllerToAgentCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AgentCallsTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void aCallThatIsGivenUpOnFinishesOnItsAgent() throws Exception {
        var channel = controller.agent("slow", Map.of(), 1).getChannel();
        Path folder = controller.newFolder();
        var slow = new RenameOnceItExists(folder.resolve("before") + "", folder.resolve("after") + "");

        assertThatThrownBy(() -> AgentCalls.within(Duration.ofSeconds(1), () -> channel.call(slow)))
                .hasMessage("The agent did not answer in time");
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> AgentCalls.within(Duration.ofMinutes(1), () -> channel.call(slow)))
                .isInstanceOf(InterruptedException.class);

        for (int call = 0; call < 2; call++) {
            Files.createFile(Path.of(slow.from()));
            Controller.await("the call goes on", () -> Files.deleteIfExists(Path.of(slow.to())));
        }
    }

    record RenameOnceItExists(String from, String to) implements ControllerToAgentCallable<Void, InterruptedException> {
        @Override
        public Void call() throws InterruptedException {
            do {
                Thread.sleep(50);
            } while (!new File(from).renameTo(new File(to)));
            return null;
        }
    }
}
