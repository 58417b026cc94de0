package io.jenkins.plugins.gpuci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.FakeCardMemory;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Strays;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Timeout(120)
class ExecHandOverTest {
    private static final String EXEC = "'%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' %s exec --gpus 1 -- "
            .formatted(System.getProperty("java.home"), System.getProperty("java.class.path"), GpuCi.class.getName());

    private final Map<String, String> environment = new HashMap<>();
    private FakeCardMemory memory;
    private Strays strays;

    @BeforeEach
    void oneCard(@TempDir Path folder) throws Exception {
        var machine = new FakeGpuMachine(folder).nvidia(FakeGpuMachine.T4, 1);
        memory = new FakeCardMemory(machine);
        strays = new Strays(folder);
        environment.putAll(machine.environment());
        environment.put("GPU_CI_HOME", folder.resolve("store").toString());
    }

    @AfterEach
    void endStrays() {
        strays.close();
    }

    private Cli exec(String script) {
        return Cli.run(environment, "exec", "--gpus", "1", "--", "sh", "-c", script);
    }

    /** The command's standard streams are the test JVM's, which Surefire reads. */
    private String detached(String how, String name) throws Exception {
        return how + " " + strays.sleeper(name) + " >/dev/null 2>&1 & " + strays.awaiting(name) + "\n";
    }

    @Test
    void endsWhatTheCommandLeftAndKeepsItsStatus() throws Exception {
        strays.start(strays.sleeper("bystander"), Map.of());

        Cli result = exec(detached("", "plain") + detached("nohup", "nohup") + detached("setsid", "setsid")
                + detached("BUILD_ID=dontKillMe", "daemon") + "exit 3");

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("Ending what the lease left running: ", "(pid " + strays.pid("nohup") + ")");
        assertThat(strays.lives("plain") | strays.lives("nohup") | strays.lives("setsid"))
                .isFalse();
        assertThat(strays.lives("daemon") & strays.lives("bystander")).isTrue();
    }

    @Test
    void aStoppedExecHoldsItsCardUntilAStubbornCommandIsGone() throws Exception {
        String command =
                strays.command("main", detached("setsid -f", "left"), "exec env -i " + strays.stubborn("deaf"));
        Process holder = strays.start("exec " + EXEC + command, environment);
        long deaf = strays.pid("deaf");

        holder.destroy();
        Cli next = exec("test ! -e /proc/%d/root -a ! -e /proc/%d/root".formatted(deaf, strays.pid("left")));

        assertThat(next.status()).as(next.err()).isZero();
        assertThat(holder.waitFor()).isEqualTo(143);
    }

    @Test
    void theNextTakerEndsTheProcessesOfAKilledExec() throws Exception {
        Process holder = strays.start("exec " + EXEC + strays.sleeper("orphan"), environment);
        long orphan = strays.pid("orphan");
        memory.holdNvidia(0, orphan, 15000);
        holder.destroyForcibly().waitFor();
        assertThat(strays.lives("orphan")).isTrue();

        Cli next = exec("test ! -e /proc/" + orphan + "/root");

        assertThat(next.status()).as(next.err()).isZero();
        assertThat(next.err()).contains("Ending what an earlier lease left running: sleep (pid " + orphan + ")");
    }

    @Test
    void anExecInsideAnotherUsesItsCardAndEndsOnlyItsOwnProcesses() throws Exception {
        String inner = EXEC + strays.command("inner", detached("", "inner-left"), "") + " 2>/dev/null";
        Cli result = exec(detached("", "outer-left") + "outer=$!\n" + memory.holdNvidiaCommand(0, "$outer", 15000)
                + "\n" + inner + " && test -e /proc/$outer/root");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err()).doesNotContain("(pid " + strays.pid("inner-left") + ")");
        assertThat(strays.lives("inner-left") | strays.lives("outer-left")).isFalse();
    }
}
