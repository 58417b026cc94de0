package io.jenkins.plugins.gpuci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.fixtures.FakeCardMemory;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Strays;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class StatusCommandTest {
    @TempDir
    Path folder;

    FakeGpuMachine machine;
    FakeCardMemory memory;
    Map<String, String> environment;
    final List<Process> started = new ArrayList<>();

    @BeforeEach
    void twoCards() throws IOException {
        machine = new FakeGpuMachine(folder.resolve("machine")).nvidia(FakeGpuMachine.T4, 2);
        memory = new FakeCardMemory(machine);
        environment = new HashMap<>(machine.environment());
        environment.put("GPU_CI_HOME", folder.resolve("home").toString());
    }

    @AfterEach
    void stop() {
        started.forEach(Process::destroyForcibly);
    }

    Process exec(String script) throws IOException {
        var builder = new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                GpuCi.class.getName());
        builder.command().addAll(List.of("exec", "--gpus", "1", "--", "sh", "-c", script));
        builder.environment().putAll(environment);
        started.add(builder.directory(folder.toFile()).start());
        return started.get(started.size() - 1);
    }

    String status() {
        return Cli.run(environment, "status").out();
    }

    @Test
    void aMachineAtRestIsFreeAndNothingIsWritten() {
        assertThat(status().lines()).hasSize(2).allMatch(line -> line.endsWith(": free"));
        assertThat(folder.resolve("home")).doesNotExist();
    }

    @Test
    void showsTheHolderTheProcessesAndTheWaiterUntilEachIsGone() throws Exception {
        try (var strays = new Strays(folder.resolve("strays"))) {
            memory.holdNvidia(1, ProcessHandle.current().pid(), 15_000);
            Process holder = exec(strays.sleeper("test"));
            long test = strays.pid("test");
            memory.holdNvidia(0, test, 3000);
            Process waiter = exec("true");
            assertThat(waiter.errorReader().readLine()).startsWith("Waiting for");

            assertThat(status())
                    .containsSubsequence(
                            machine.nvidiaId(0) + "): leased by ",
                            "(pid " + holder.pid() + ") in " + folder,
                            "Running: ",
                            "(pid " + test + ") holds 3000 MiB",
                            machine.nvidiaId(1) + "): too full to be leased",
                            "holds 15000 MiB",
                            "Waiting for 1 ",
                            "(pid " + waiter.pid() + ")");
            var json = new ObjectMapper()
                    .readTree(Cli.run(environment, "status", "--json").out());
            assertThat(json.findValuesAsText("state")).containsExactly("leased", "full");
            assertThat(json.at("/gpus/0/holder/pid").asLong()).isEqualTo(holder.pid());
            assertThat(json.at("/gpus/0/processes/0/pid").asLong()).isEqualTo(test);
            assertThat(json.at("/waiting/0/pid").asLong()).isEqualTo(waiter.pid());

            Cli impatient = Cli.run(environment, "exec", "--gpus", "1", "--timeout", "1", "--", "true");
            assertThat(impatient.status()).isOne();
            assertThat(impatient.err()).contains("Timed out waiting for");

            waiter.destroyForcibly().waitFor();
            holder.destroyForcibly().waitFor();
            assertThat(status()).contains("its holder was killed").doesNotContain("Waiting");
            assertThat(strays.lives("test")).isTrue();
        }
    }
}
