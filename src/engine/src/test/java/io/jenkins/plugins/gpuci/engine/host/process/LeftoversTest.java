package io.jenkins.plugins.gpuci.engine.host.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.process.ProcessTable.Row;
import io.jenkins.plugins.gpuci.fixtures.Strays;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class LeftoversTest {
    private static final Duration SHORT = Duration.ofMillis(200);
    private static final Duration LONG = Duration.ofSeconds(30);

    @TempDir
    Path folder;

    private Strays strays;
    private String mark;
    private Map<String, String> inLease;
    private Leftovers leftovers;

    @BeforeEach
    void beginALease() throws Exception {
        strays = new Strays(folder);
        mark = LeaseMark.of(folder.toString());
        inLease = Map.of(LeaseMark.VARIABLE, LeaseMark.adding(mark, "outer"));
        leftovers = new Leftovers(ProcessTable.local(), mark);
    }

    @AfterEach
    void endStrays() {
        strays.close();
    }

    @Test
    void marksNest() {
        assertThat(LeaseMark.of("folder/a, b#1")).matches("[0-9a-f]{16}").isNotEqualTo(mark);
        assertThat(LeaseMark.adding("a", null)).isEqualTo("a");
        assertThat(LeaseMark.adding("a", "")).isEqualTo("a");
        assertThat(LeaseMark.adding("b", "a,b")).isEqualTo("a,b");
        assertThat(LeaseMark.in(inLease)).containsExactly("outer", mark);
        assertThat(LeaseMark.in(Map.of())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s &", "nohup %s &", "setsid -f %s", "(setsid nohup %s &) &", "env -i %s & wait"})
    void endsWhatDetachedItselfAndNothingElse(String way) throws Exception {
        strays.start(way.formatted(strays.sleeper("left")), inLease);
        strays.start(strays.sleeper("bystander"), Map.of());
        strays.start(strays.sleeper("neighbour"), Map.of(LeaseMark.VARIABLE, "outer," + mark + "0"));
        long pid = strays.pid("left");

        assertThat(leftovers.find()).anyMatch(name -> name.matches("(sh|sleep) \\(pid " + pid + "\\)"));
        assertThat(leftovers.end(LONG, LONG)).isEmpty();

        assertThat(strays.lives("left")).isFalse();
        assertThat(strays.lives("bystander")).isTrue();
        assertThat(strays.lives("neighbour")).isTrue();
    }

    @Test
    void catchesOneThatIsStillDetachingItself() throws Exception {
        for (int i = 0; i < 20; i++) {
            strays.start("nohup setsid -f env sleep 20 &", inLease).waitFor();
            assertThat(leftovers.find()).isNotEmpty();
            assertThat(leftovers.end(LONG, LONG)).isEmpty();
            assertThat(leftovers.find()).isEmpty();
        }
    }

    @Test
    void letsACleanUpFinishAndThenEndsWhatItForked() throws Exception {
        String cleanUp = "sleep 0.3 && touch %s/tidy; %s & %s; exit"
                .formatted(folder, strays.sleeper("heir"), strays.awaiting("heir"));
        strays.start("exec " + strays.command("polite", "trap '" + cleanUp + "' TERM; sleep 60 &", "wait"), inLease);
        strays.pid("polite");

        assertThat(leftovers.end(LONG, LONG)).isEmpty();

        assertThat(folder.resolve("tidy")).exists();
        assertThat(strays.lives("heir")).isFalse();
    }

    @Test
    void forcesOneThatOutlivesItsParentAndShowsNoMark() throws Exception {
        strays.start("env -i " + strays.stubborn("deaf") + " & wait", inLease);
        strays.pid("deaf");

        assertThat(leftovers.end(SHORT, LONG)).isEmpty();
        assertThat(strays.lives("deaf")).isFalse();
    }

    @Test
    void namesThoseStillThereAtTheLimit() throws Exception {
        strays.start("exec " + strays.stubborn("deaf"), inLease);
        long pid = strays.pid("deaf");

        assertThat(leftovers.end(LONG, SHORT)).containsExactly("sleep (pid " + pid + ")");
    }

    @Test
    void aZombieIsGone() throws Exception {
        String child = LeaseMark.VARIABLE + "=" + mark + " " + strays.sleeper("child");
        strays.start(child + " & exec sleep 120", Map.of());
        long pid = strays.pid("child");

        assertThat(leftovers.end(SHORT, LONG)).isEmpty();
        assertThat(ProcStat.of(pid).orElseThrow().onlyAwaitsReaping()).isTrue();
        assertThat(new ProcStat("x", List.of("Z 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 2".split(" "))).onlyAwaitsReaping())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"JENKINS_NODE_COOKIE", "BUILD_ID", "JENKINS_SERVER_COOKIE"})
    void sparesADaemonThatAsksAndItsChildren(String cookie) throws Exception {
        String daemon = strays.command("daemon", "env -i " + strays.sleeper("worker") + " &", "wait");
        strays.start(cookie + "=dontKillMe " + daemon + " & wait", inLease);
        strays.pid("worker");

        assertThat(leftovers.end(SHORT, LONG)).isEmpty();

        assertThat(strays.lives("daemon")).isTrue();
        assertThat(strays.lives("worker")).isTrue();
    }

    @Test
    void sparesDurableTasksWrapperButNotItsScript() throws Exception {
        String wrapper = strays.command("wrapper", "", "env -i " + strays.sleeper("script") + "; exec sleep 120");
        strays.start("JENKINS_SERVER_COOKIE=please-do-not-kill-me exec " + wrapper, inLease);
        strays.pid("script");

        assertThat(leftovers.end(SHORT, LONG)).isEmpty();

        assertThat(strays.lives("script")).isFalse();
        assertThat(strays.lives("wrapper")).isTrue();
    }

    @Test
    void nothingToEndCostsOneScanAndNeverThisProcess() throws Exception {
        long self = ProcessHandle.current().pid();
        Process child = strays.start("exec sleep 120", Map.of());
        var scans = new AtomicInteger();
        ProcessTable table = () -> {
            scans.incrementAndGet();
            return List.of(new Row(self, 1, inLease), new Row(child.pid(), self, Map.of()));
        };

        assertThat(new Leftovers(table, mark).end(SHORT, LONG)).isEmpty();

        assertThat(scans).hasValue(1);
        assertThat(child.isAlive()).isTrue();
    }

    @Test
    void sparesTheNewOwnerOfAPid() throws Exception {
        strays.start(strays.sleeper("newcomer"), Map.of());
        long pid = strays.pid("newcomer");
        var scans = new AtomicInteger();
        ProcessTable table = () -> List.of(new Row(pid, 1, scans.getAndIncrement() == 0 ? inLease : Map.of()));

        assertThat(new Leftovers(table, mark).end(Duration.ZERO, LONG)).isEmpty();
        assertThat(strays.lives("newcomer")).isTrue();
    }

    @Test
    void endsACommandWhateverItsVariables() throws Exception {
        String script = "env -i " + strays.stubborn("child") + " & wait";
        Process command = strays.start(script, Map.of("BUILD_ID", "7"));
        strays.pid("child");

        assertThat(Leftovers.of(command).end(SHORT, LONG)).isEmpty();
        assertThat(strays.lives("child")).isFalse();
    }
}
