package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.workflows.BuildTools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DebugOverSshTest {
    static final String KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" + "x".repeat(43);
    static final String RELAY = "set -g tmate-server-host 127.0.0.1\r\n";
    static final String TMATE = "tmate -S /tmp/gpu-ci-tmate.XXXXXX/socket ";

    @TempDir
    Path scratch;

    BuildTools tools;
    FakeGpuMachine machine;

    @BeforeEach
    void equipMachine() throws IOException {
        tools = new BuildTools(scratch.resolve("tools"));
        machine = tools.installOn(new FakeGpuMachine(scratch.resolve("machine")));
    }

    LocalRun debug(String keys, String relay, String options) throws IOException {
        return LocalRun.script(
                        "node { debugOverSsh([keys: env.KEYS, relayCredentialsId: 'relay'] + [" + options + "]) }",
                        scratch)
                .machine(machine)
                .env("KEYS", keys)
                .credential("relay", relay);
    }

    @Test
    void saysHowToConnectAndGoesOnAtTheDeadline() throws IOException {
        var outcome = debug("\uFEFF# laptop\r\n " + KEY + " someone's $(key)\r\n", RELAY, "minutes: 0.02")
                .run();
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
        assertThat(outcome.log())
                .containsPattern("waiting for you until \\d{4}-\\d\\d-\\d\\d [\\d:]{8} UTC")
                .containsSubsequence("ssh -p2200 session@127.0.0.1", "touch /tmp/", "Time is up", "session is closed");
        assertThat(tools.transcript().stream().distinct().skip(1))
                .containsExactly(
                        TMATE
                                + "-f /tmp/gpu-ci-tmate.XXXXXX/relay.conf -a $WORKSPACE@tmp/debug-over-ssh/keys new-session -d",
                        TMATE + "display -p #{tmate_ssh}",
                        TMATE + "has-session",
                        TMATE + "kill-server");
        assertThat(Path.of(outcome.shellCalls().get(0).directory() + "@tmp/debug-over-ssh/keys"))
                .hasContent(KEY);
        assertThat(Path.of(outcome.log().replaceFirst("(?s).*touch (\\S+)/continue.*", "$1")))
                .doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"touch ${2%/*}/continue", "exit 1"})
    void goesOnWhenTheUserSaysSoOrEndsTheShell(String user) throws IOException {
        machine.program("tmate", "#!/bin/sh\necho ssh\nif [ $3 = has-session ]; then " + user + "; fi");
        assertThat(debug(KEY, RELAY, "minutes: 1").run().log())
                .contains("session is closed")
                .doesNotContain("Time is up");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            keys: ''                                    | relay                             | has no key
            keys: '# none'                              | relay                             | has no key
            keys: '-----BEGIN OPENSSH PRIVATE KEY-----' | relay                             | not an RSA, Ed25519 or ECDSA public key
            keys: 'ssh-ed25519 AAAAC3Nza'               | relay                             | not an RSA, Ed25519 or ECDSA public key
            relayCredentialsId: ''                      | relay                             | has no relay
            minutes: 0                                  | relay                             | takes minutes as a number
            minutes: 1                                  | set -g tmate-server-port 22       | does not set tmate-server-host
            minutes: 1                                  | "# set -g tmate-server-host here" | does not set tmate-server-host
            """)
    void refusesToStart(String options, String relay, String reason) throws IOException {
        var outcome = debug(KEY, relay, options).run();
        assertThat(outcome.result()).isEqualTo("FAILURE");
        assertThat(outcome.log()).contains(reason).doesNotContain("PRIVATE");
        assertThat(tools.transcript()).isEmpty();
    }

    /** The relay accepts the connection and says nothing. Any call that the client did not take would fail earlier. */
    @Test
    @Tag("toolchains")
    void theRealClientTakesTheseCallsAndIsGoneAfterwards() throws IOException {
        Path real = Host.of(System.getenv()).which("tmate").orElseThrow();
        Path statuses = scratch.resolve("statuses");
        machine.program(
                "tmate",
                """
                #!/bin/sh
                [ $3 = kill-server ] && { %1$s -S $2 has-session; echo has-session $? >>%2$s; }
                %1$s "$@"; status=$?
                echo $3 $status >>%2$s
                [ $3 = kill-server ] && { sleep 1; %1$s -S $2 has-session; echo afterwards $? >>%2$s; }
                exit $status"""
                        .formatted(real, statuses));
        try (var relay = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var outcome = debug(KEY, RELAY + "set -g tmate-server-port " + relay.getLocalPort() + "\r\n", "minutes: 1")
                    .env("GPU_CI_TMATE_CONNECT_SECONDS", "2")
                    .run();
            assertThat(outcome.log()).contains("The relay did not answer");
            relay.setSoTimeout(1000);
            relay.accept().close();
        }
        assertThat(Files.readAllLines(statuses).stream().distinct())
                .containsExactly("-f 0", "display 0", "has-session 0", "kill-server 0", "afterwards 1");
    }
}
