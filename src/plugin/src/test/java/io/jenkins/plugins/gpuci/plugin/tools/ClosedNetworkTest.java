package io.jenkins.plugins.gpuci.plugin.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SystemCredentialsProvider;
import com.cloudbees.plugins.credentials.impl.UsernamePasswordCredentialsImpl;
import hudson.ProxyConfiguration;
import hudson.model.Result;
import hudson.slaves.DumbSlave;
import hudson.slaves.EnvironmentVariablesNodeProperty;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Login;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror.Fault;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.PinnedChecksum;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvnet.hudson.test.JenkinsRule;

class ClosedNetworkTest {
    static final String PASSWORD = "s3cr3t pa55";

    @RegisterExtension
    static final Controller controller = new Controller();

    static DumbSlave agent;
    final Vendors vendors = new Vendors();
    final LoopbackMirror empty = new LoopbackMirror();

    @BeforeAll
    static void connectAnAgent() throws Exception {
        agent = controller.agent("box", controller.newMachine(), 1);
        SystemCredentialsProvider.getInstance()
                .getCredentials()
                .add(new UsernamePasswordCredentialsImpl(CredentialsScope.SYSTEM, "mirror", null, "ci", PASSWORD));
    }

    @BeforeEach
    void startWithAnEmptyStore() throws Exception {
        vendors.configure();
        var store = new EnvironmentVariablesNodeProperty.Entry("GPU_CI_HOME", controller.newFolder() + "");
        agent.getNodeProperties().replace(new EnvironmentVariablesNodeProperty(store));
    }

    @AfterEach
    void stopTheServers() {
        vendors.close();
        empty.close();
    }

    static void mirror(String url, String credentialsId) {
        var mirror = new ToolchainMirror("cuda", url);
        mirror.setCredentialsId(credentialsId);
        ToolchainConfiguration.get().setMirrors(List.of(mirror));
    }

    static String build(Result expected, String step) throws Exception {
        String log = JenkinsRule.getLog(controller.build(expected, "node('box') { " + step + " { sh 'env' } }"));
        assertThat(log).doesNotContain("s3cr3t", new Login("ci", PASSWORD).basicHeader());
        return log;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void logsInToTheMirror(boolean onController) throws Exception {
        ToolchainConfiguration.get().setDownloadOnController(onController);
        vendors.server.requireLogin("ci", "another");
        mirror(vendors.nvidia.url(), "mirror");
        assertThat(build(Result.FAILURE, "withCuda('12.1')")).contains("401").doesNotContain("\tat ");

        vendors.server.requireLogin("ci", PASSWORD);
        assertThat(build(Result.SUCCESS, "withCuda('12.1')")).contains("Installed CUDA 12.1.1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void missingCredentialsStopOnlyWhatMustBeDownloaded(boolean onController) throws Exception {
        ToolchainConfiguration.get().setDownloadOnController(onController);
        mirror(vendors.nvidia.url(), "mirror");
        assertThat(build(Result.SUCCESS, "withCuda('12.1')"))
                .contains(
                        "To reproduce: gpu-ci exec cuda@12.1.1 --source vendor --mirror cuda=" + vendors.nvidia.url());

        mirror(vendors.nvidia.url(), "gone");
        vendors.server.requests().clear();
        build(Result.SUCCESS, "withCuda('12.1')");
        assertThat(build(Result.SUCCESS, "withCuda('12')")).contains("Using the installed CUDA 12.1.1", "'gone'");
        assertThat(build(Result.FAILURE, "withCuda('13')"))
                .contains("The credentials 'gone' do not exist.")
                .doesNotContain("\tat ");
        assertThat(vendors.server.requests()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void reachesAMirrorThroughJenkinssProxy(boolean onController) throws Exception {
        ToolchainConfiguration.get().setDownloadOnController(onController);
        mirror(empty.url("cuda/"), null);
        vendors.server.fail("", 1, Fault.status(407, "Proxy-Authenticate", "Basic realm=\"proxy\""));
        controller
                .jenkins()
                .setProxy(new ProxyConfiguration("127.0.0.1", vendors.server.port(), "ci", PASSWORD, "*.lan"));

        build(Result.SUCCESS, "withCuda('12.1')");

        assertThat(empty.requests()).isEmpty();
        assertThat(vendors.server.requests()).isNotEmpty().allMatch(request -> request.target()
                .startsWith(empty.url("cuda/")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aProgramOnTheAgentGetsTheProxysPasswordOnlyIfAgentsMayHaveIt(boolean allowed) throws Exception {
        Path seen = controller.newFolder().resolve("proxy");
        var machine = controller.newMachine().program("micromamba", "echo $https_proxy > " + seen + "; exit 1");
        controller.jenkins().setProxy(new ProxyConfiguration("127.0.0.1", empty.port(), "ci", PASSWORD));
        ToolchainConfiguration.get().setSources(List.of("conda-forge"));
        ToolchainConfiguration.get().setPasswordsOnAgents(allowed);

        String log = JenkinsRule.getLog(controller.build(
                Result.FAILURE,
                "node('box') { withEnv(['PATH+MAMBA=%s']) { withCuda('12.1') {} } }".formatted(machine.bin())));

        assertThat(seen).hasContent("http://" + (allowed ? "ci:s3cr3t%20pa55@" : "") + "127.0.0.1:" + empty.port());
        assertThat(log.contains("can set passwordsOnAgents")).as(log).isEqualTo(!allowed);
    }

    @Test
    void theControllerTakesOnlyTheDownloadsThatNeedAPassword() throws Exception {
        var configuration = ToolchainConfiguration.get();
        String url = vendors.nvidia.url() + "index.json";
        Callable<Boolean> taken = () -> new ControllerDownloads(configuration, Kind.CUDA).takes(url);
        controller.jenkins().setProxy(new ProxyConfiguration("127.0.0.1", empty.port(), "ci", PASSWORD, "127.*"));
        assertThat(taken.call()).isFalse();

        mirror(vendors.nvidia.url(), "mirror");
        assertThat(taken.call()).isTrue();

        configuration.setPasswordsOnAgents(true);
        assertThat(taken.call()).isFalse();
        vendors.server.requireLogin("ci", PASSWORD);
        build(Result.SUCCESS, "withCuda('12.1')");
    }

    @Test
    void aMirrorThatTheControllerCannotReachNamesTheSetting() throws Exception {
        mirror(empty.url("cuda/"), "mirror");
        assertThat(build(Result.FAILURE, "withCuda('12.1')")).doesNotContain("passwordsOnAgents");

        empty.close();
        assertThat(build(Result.FAILURE, "withCuda('12.1')"))
                .contains("could not be fetched", "can set passwordsOnAgents")
                .doesNotContain("\tat ");
    }

    @Test
    void theControllerTakesOverWhereAProxyAsksTheAgentForItsPassword() throws Exception {
        vendors.server.fail("redistrib_12.1.1", 1, Fault.status(407, "Proxy-Authenticate", "Basic realm=\"proxy\""));
        build(Result.SUCCESS, "withCuda('12.1.1')");
    }

    @Test
    void goesDirectlyToAHostThatTheProxyExcludes() throws Exception {
        controller.jenkins().setProxy(new ProxyConfiguration("127.0.0.1", empty.port(), null, null, "*.lan\n127.0.*"));
        assertThat(build(Result.SUCCESS, "withCuda('12.1')")).contains("Installed CUDA 12.1.1");
        assertThat(empty.requests()).isEmpty();
    }

    @Test
    void theControllerStreamsALargeArchiveThroughACutConnection() throws Exception {
        var noise = new StringBuilder();
        new Random(1).ints(12_000_000, '!', '~').forEach(noise::appendCodePoint);
        vendors.nvidia.component(
                "12.1.1", "libcublas", NvidiaLayout.LINUX, archive -> archive.file("lib/libcublas.so", noise + ""));
        vendors.server.fail("libcublas", 1, Fault.cutAfter(100_000));
        ToolchainConfiguration.get().setDownloadOnController(true);

        build(Result.SUCCESS, "withCuda(version: '12.1', components: 'cublas')");

        assertThat(Path.of(AgentStore.list(agent).get(0).home(), "lib64/libcublas.so"))
                .hasBinaryContent(noise.toString().getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void theControllerKeepsItsPasswordsAndFetchesOnlyFromTheMirrorDuringTheInstall() throws Exception {
        mirror(vendors.nvidia.url(), "mirror");
        controller.jenkins().setProxy(new ProxyConfiguration("127.0.0.1", empty.port(), "ci", PASSWORD, "127.*"));
        var downloads = new ControllerDownloads(ToolchainConfiguration.get(), Kind.CUDA);
        assertThat(downloads.agentSettings().mirrors().get(Kind.CUDA).login()).isNull();
        assertThat(downloads.agentSettings().proxy().login()).isNull();

        String base = vendors.nvidia.url();
        for (String url : List.of(empty.url("cuda/"), vendors.server.url("x"), base + "../x", base + "%2E%2e/x")) {
            assertThatThrownBy(() -> downloads.get(url, "")).hasMessageContaining("outside the toolchain's sources");
        }
        downloads.close();
        assertThatThrownBy(() -> downloads.get(base, "")).hasMessageContaining("The install has ended");
        assertThat(vendors.server.requests()).isEmpty();
        assertThat(empty.requests()).isEmpty();
    }

    @Test
    void aChecksumFromTheLogCanBePinned() throws Exception {
        var seen = Pattern.compile("pinned for (\\S+); its SHA-256 is (\\w+)")
                .matcher(build(Result.SUCCESS, "withOpenCl('v2022.09.30')"));
        assertThat(seen.find()).isTrue();

        ToolchainConfiguration.get().setChecksums(List.of(new PinnedChecksum(seen.group(1), "0".repeat(64))));
        assertThat(build(Result.FAILURE, "withOpenCl('v2022.09.30')"))
                .contains("ERROR: Wrong checksum for ", seen.group(2));

        ToolchainConfiguration.get().setChecksums(List.of(new PinnedChecksum(seen.group(1), seen.group(2))));
        build(Result.SUCCESS, "withOpenCl('v2022.09.30')");
    }
}
