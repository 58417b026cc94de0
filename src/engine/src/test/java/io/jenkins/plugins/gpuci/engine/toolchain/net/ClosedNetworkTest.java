package io.jenkins.plugins.gpuci.engine.toolchain.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Login;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ProxyServer;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror.Fault;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClosedNetworkTest {
    @RegisterExtension
    final Agent agent = new Agent();

    /** A second server: a proxy, or the place that the mirror redirects to. */
    private final LoopbackMirror other = new LoopbackMirror();

    @AfterEach
    void stop() {
        other.close();
    }

    @Test
    void aMirrorsCredentialsAreSentAndNeverShown() throws Exception {
        agent.nvidia.standIn("12.1.1");
        agent.mirror.requireLogin("ci", "p@ss:word");
        agent.assertRefused("cuda@12.1", "HTTP 401", "credentials");

        agent.settings = agent.settings.withMirror(
                Kind.CUDA, Mirror.of(agent.nvidia.url().replace("//", "//ci:p%40ss:word@")));
        Toolchain cuda = agent.install("cuda@12.1");
        assertThat(agent.log + " " + cuda.archives() + agent.settings
                        + agent.sh("find . -name '*.json' -exec cat {} +"))
                .contains("127.0.0.1")
                .doesNotContain("ss:word");
    }

    @Test
    void credentialsDoNotFollowARedirectElsewhere() throws Exception {
        agent.nvidia.standIn("12.1.1");
        String nvcc = NvidiaLayout.path("12.1.1", "cuda_nvcc", NvidiaLayout.LINUX);
        other.put("blob", agent.mirror.get(nvcc));
        agent.mirror.fail(nvcc, 9, Fault.status(302, "Location", other.url("blob")));
        agent.settings = agent.settings.withMirror(
                Kind.CUDA, Mirror.of(agent.nvidia.url()).withLogin(new Login("ci", "secret")));
        agent.install("cuda@12.1.1");
        assertThat(other.requests())
                .singleElement()
                .extracting(LoopbackMirror.Request::authorization)
                .isNull();
    }

    @Test
    void aMirrorThatOnlyTheProxyReachesIsUsedThroughIt() throws Exception {
        new NvidiaLayout(other).standIn("12.1.1");
        Login login = new Login("ci", "secret");
        other.fail("", Integer.MAX_VALUE, (exchange, normal) -> {
            if (login.basicHeader().equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"))) {
                normal.send(Integer.MAX_VALUE);
            } else {
                Fault.status(407, "Proxy-Authenticate", "Basic realm=\"proxy\"").answer(exchange, normal);
            }
        });
        agent.settings =
                agent.settings.withProxy(new ProxyServer("127.0.0.1", other.port(), List.of("*.example.com"), null));
        agent.assertRefused("cuda@12.1", "the proxy refused", "407");

        agent.settings =
                agent.settings.withProxy(new ProxyServer("127.0.0.1", other.port(), List.of("*.example.com"), login));
        agent.install("cuda@12.1");
        assertThat(other.requests()).isNotEmpty().allMatch(request -> request.target()
                .startsWith(agent.nvidia.url()));
        assertThat(agent.drainRequests()).isEmpty();
    }

    @Test
    void anExcludedHostIsReachedDirectly() throws Exception {
        agent.nvidia.standIn("12.1.1");
        agent.settings = agent.settings.withProxy(
                new ProxyServer("127.0.0.1", other.port(), List.of("a.example.com\n127.0.*"), null));
        agent.install("cuda@12.1");
        assertThat(other.requests()).isEmpty();
    }

    @Test
    void readsTheUsualProxyVariables() throws Exception {
        agent.variables.putAll(
                Map.of("HTTPS_PROXY", "http://ci:a%20b@proxy.example.com:3128/", "no_proxy", ".example.org, mirror"));
        ProxyServer proxy = ProxyServer.fromVariables(agent.host()).orElseThrow();
        assertThat(Stream.of("a.example.org", "example.org", "mirror", "127.0.0.1", "notexample.org")
                        .filter(proxy::serves))
                .containsExactly("notexample.org");
        assertThat(proxy.toVariables()).containsEntry("https_proxy", "http://ci:a%20b@proxy.example.com:3128");
    }

    @Test
    void everyRequestGoesThroughAReplacedTransport() throws Exception {
        new NvidiaLayout(other).standIn("12.1.1");
        List<String> asked = new CopyOnWriteArrayList<>();
        Transport viaController = (url, range) -> {
            asked.add(url);
            return new HttpTransport(agent.settings).get(url.replace(agent.mirror.url(""), other.url("")), range);
        };
        new Toolchains(agent.host(), agent.store, agent.settings, Progress.SILENT, viaController)
                .install(Agent.request("cuda@12"), Hold.NONE);
        assertThat(agent.drainRequests()).isEmpty();
        assertThat(asked).hasSize(5).allMatch(url -> Toolchains.downloadBases(agent.settings).stream()
                .anyMatch(url::startsWith));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "mirror.example.com/cuda",
                "file:///srv/cuda",
                "https://ci:secret@",
                "https://example.com/?token=secret"
            })
    void aMirrorMustBeAWebFolder(String address) {
        assertThatThrownBy(() -> Mirror.of(address))
                .hasMessageContaining("http or https")
                .hasMessageNotContaining("secret");
    }
}
