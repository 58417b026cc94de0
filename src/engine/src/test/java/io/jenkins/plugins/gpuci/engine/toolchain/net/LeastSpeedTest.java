package io.jenkins.plugins.gpuci.engine.toolchain.net;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.host.DaemonThreads;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeastSpeedTest {
    @RegisterExtension
    final Agent agent = new Agent();

    final LeastSpeed speed = new LeastSpeed("the mirror");

    void receive(int times, int bytes, int gapSeconds) throws IOException {
        for (int i = 0; i < times; i++) {
            speed.received(bytes, Duration.ofSeconds(gapSeconds));
        }
    }

    @Test
    void aFastStartDoesNotExcuseALaterTrickle() throws IOException {
        receive(30, 1_000_000, 1);
        assertThatThrownBy(() -> receive(3, 1, 10)).hasMessageContaining("sent 3 bytes in 30 s", "1 kB/s");
    }

    @Test
    void aLongStallAndASlowLineAreBorne() {
        assertThatCode(() -> {
                    receive(1, 1400, 95);
                    receive(1000, 1500, 1);
                })
                .doesNotThrowAnyException();
    }

    static void trickle(OutputStream out) throws IOException, InterruptedException {
        while (true) {
            out.write('x');
            out.flush();
            Thread.sleep(200);
        }
    }

    /** Tagged only because it takes half a minute. */
    @Tag("toolchains")
    @ParameterizedTest
    @ValueSource(strings = {"redistrib_", "cuda_nvcc"})
    void anIndexOrArchiveThatTricklesIsGivenUp(String file) throws Exception {
        agent.nvidia.standIn("12.1.1");
        agent.mirror.fail(file, Integer.MAX_VALUE, (exchange, normal) -> {
            exchange.sendResponseHeaders(200, 0);
            trickle(exchange.getResponseBody());
        });
        agent.assertRefused("cuda@12.1.1", file, "is too slow");
    }

    @Tag("toolchains")
    @Test
    void headersThatTrickleAreGivenUp() throws Exception {
        try (var server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            DaemonThreads.named("trickle")
                    .newThread(() -> {
                        try (Socket socket = server.accept()) {
                            socket.getOutputStream()
                                    .write("HTTP/1.1 200 OK\r\nServer: ".getBytes(StandardCharsets.UTF_8));
                            trickle(socket.getOutputStream());
                        } catch (IOException | InterruptedException givenUp) {
                            // Which is what the test waits for.
                        }
                    })
                    .start();
            agent.stallAfterSeconds(5);
            agent.settings =
                    agent.settings.withMirror(Kind.CUDA, Mirror.of("http://127.0.0.1:" + server.getLocalPort()));
            agent.assertRefused("cuda@12.1.1", "had not answered after 15 s");
        }
    }
}
