package io.jenkins.plugins.gpuci.plugin.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hudson.model.Result;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.ConfiguratorException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.plugin.fleet.GpuNodeProperty;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.WebResponse;
import org.htmlunit.html.HtmlForm;
import org.htmlunit.html.HtmlFormUtil;
import org.htmlunit.html.HtmlSelect;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.yaml.snakeyaml.Yaml;

class ToolchainConfigurationTest {
    static final String SETTINGS = "io.jenkins.plugins.gpuci.plugin.tools.settings.";
    static final String EVERYTHING =
            """
            unclassified:
              gpuToolchains:
                checksums:
                - archive: "headers.tar.gz"
                  sha256: "%s"
                downloadOnController: true
                hipInstallerAllowed: true
                mirrors:
                - credentialsId: "login"
                  kind: "rocm"
                  url: "https://mirror.invalid/rocm/"
                sources: ["vendor", "distro", "system"]
                storeLimit: "50GB"
            tool:
              cuda:
                installations:
                - name: "old"
                  properties:
                  - installSource:
                      installers:
                      - gpuToolchain: {architectures: "60", components: "cublas", label: "linux", version: "12.10"}
              rocm:
                installations:
                - {name: "own", home: "/opt/rocm"}
              opencl:
                installations:
                - {name: "khronos", home: "/opt/khronos"}
            jenkins:
              nodes:
              - permanent:
                  name: "shared"
                  remoteFS: "/agent"
                  launcher: "inbound"
                  nodeProperties:
                  - gpus: {buildsPerCard: 3, disabled: true}
            """
                    .formatted("ab".repeat(32));
    static final String NOTHING =
            """
            unclassified:
              gpuToolchains: {checksums: [], mirrors: [], sources: [], storeLimit: "",
                              downloadOnController: false, hipInstallerAllowed: false}
            tool: {cuda: {installations: []}, rocm: {installations: []}, opencl: {installations: []}}
            jenkins: {nodes: []}
            """;

    @RegisterExtension
    static final Controller controller = new Controller();

    @AfterEach
    void reset() throws Exception {
        controller.jenkins().setAuthorizationStrategy(null);
        load(NOTHING);
    }

    static void load(String yaml) throws Exception {
        Path file = Files.writeString(controller.newFolder().resolve("jenkins.yaml"), yaml);
        ConfigurationAsCode.get().configure(file.toString());
    }

    /** What is ours in a configuration. */
    static Map<String, Object> ours(String yaml) {
        Map<String, Map<String, Object>> all = new Yaml().load(yaml);
        Map<String, Object> tools = new HashMap<>(all.getOrDefault("tool", Map.of()));
        tools.keySet().retainAll(List.of("cuda", "rocm", "opencl"));
        return Map.of(
                "unclassified",
                        Map.of("gpuToolchains", all.get("unclassified").getOrDefault("gpuToolchains", Map.of())),
                "tool", tools,
                "jenkins", Map.of("nodes", all.get("jenkins").getOrDefault("nodes", List.of())));
    }

    static String export() throws Exception {
        var yaml = new ByteArrayOutputStream();
        ConfigurationAsCode.get().export(yaml);
        return yaml.toString(StandardCharsets.UTF_8);
    }

    static void assertHasEverything() throws Exception {
        var exported = ours(export());
        assertThat(exported.get("unclassified")).isEqualTo(ours(EVERYTHING).get("unclassified"));
        assertThat(exported.get("tool")).isEqualTo(ours(EVERYTHING).get("tool"));
        var node = GpuNodeProperty.of(controller.jenkins().getNode("shared"));
        assertThat(List.of(node.isDisabled(), node.getBuildsPerCard())).isEqualTo(List.of(true, 3));
    }

    @Test
    void everySettingIsExportedAndLoadsAgain() throws Exception {
        load(EVERYTHING);
        assertHasEverything();
        String exported = export();

        load(NOTHING);
        assertThat(ToolchainConfiguration.get().resolve(Kind.ROCM)).isEqualTo(ToolchainSettings.defaults());

        load(exported);
        assertHasEverything();
        assertThat(ToolchainConfiguration.get().resolve(Kind.CUDA))
                .isEqualTo(ToolchainSettings.defaults()
                        .withSources(List.of(Source.VENDOR, Source.DISTRO, Source.SYSTEM))
                        .withChecksums(Map.of("headers.tar.gz", "ab".repeat(32)))
                        .withStoreLimit(50_000_000_000L)
                        .withHipInstaller(true));
    }

    @Test
    void everySettingSurvivesTheFormAndARestart() throws Exception {
        load(EVERYTHING);
        controller.rule().configRoundtrip();
        controller.restart();
        assertHasEverything();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    sources: [vendor, nvidia]                                   | There is no source 'nvidia'
                    storeLimit: 50                                              | '50' is not a size.
                    mirrors: [{kind: cuda, url: "ftp://mirror.invalid"}]        | not the http or https address
                    mirrors: [{kind: cuda, url: "http://127.0.0.1:99999"}]      | port 99999 is not between
                    mirrors: [{kind: cuda, url: "http://ci:s3cr3t@a.invalid"}]  | holds a login
                    mirrors: [{kind: cuda, url: "http://a"}, {kind: CUDA, url: "http://b"}] | more than one mirror for cuda
                    checksums: [{archive: a.zip, sha256: abc}]                  | not a SHA-256
                    """,
            quoteCharacter = '`')
    void refusesABadValueWithItsCause(String setting, String cause) {
        assertThatThrownBy(() -> load("unclassified: {gpuToolchains: {" + setting + "}}"))
                .isInstanceOf(ConfiguratorException.class)
                .hasStackTraceContaining(cause)
                .message()
                .doesNotContain("s3cr3t");
    }

    @Test
    void aSecondMirrorOfOneKindIsMarkedInPlace() throws Exception {
        load("unclassified: {gpuToolchains: {mirrors: [{kind: cuda, url: 'http://a.invalid'},"
                + " {kind: cudnn, url: 'http://b.invalid'}]}}");
        var browser = controller.rule().createWebClient();
        var page = browser.goTo("configure");
        browser.waitForBackgroundJavaScript(10_000);
        String shown = ".gpu-ci-repeated:not(.jenkins-hidden)";
        assertThat(page.querySelectorAll(shown)).isEmpty();

        var second = (HtmlSelect) page.querySelectorAll("select[name='_.kind']").get(1);
        second.setSelectedAttribute("cuda", true);
        assertThat(page.querySelectorAll(shown)).hasSize(1);
        second.setSelectedAttribute("nccl", true);
        assertThat(page.querySelectorAll(shown)).isEmpty();
    }

    @Test
    void aMirrorThatWasSavedWithABadPortLoadsAndSaysSoWhenItIsNeeded() throws Exception {
        var saved = (ToolchainMirror) Jenkins.XSTREAM2.fromXML(
                "<%1$sToolchainMirror><kind>CUDA</kind><url>http://127.0.0.1:99999/</url></%1$sToolchainMirror>"
                        .formatted(SETTINGS));
        assertThat(saved.getKind()).isEqualTo("cuda");
        ToolchainConfiguration.get().setMirrors(List.of(saved));
        assertThat(ToolchainConfiguration.get()
                        .resolve(Kind.CUDA)
                        .mirrors()
                        .get(Kind.CUDA)
                        .fault())
                .contains("port 99999");
    }

    @Test
    void aRefusedFormChangesNothingAndAnEmptiedListIsEmpty() throws Exception {
        load(EVERYTHING);
        var browser = controller.rule().createWebClient().withThrowExceptionOnFailingStatusCode(false);
        HtmlForm form = browser.goTo("configure").getFormByName("config");
        form.getInputByName("_.sources").setValue("system");
        form.getInputByName("_.storeLimit").setValue("plenty");
        assertThat(HtmlFormUtil.submit(form, form.getButtonByName("Submit"))
                        .getWebResponse()
                        .getContentAsString())
                .contains("is not a size");
        assertHasEverything();

        form = browser.goTo("configure").getFormByName("config");
        form.querySelector("div.repeated-chunk[name=mirrors]").remove();
        controller.rule().submit(form);
        assertThat(ToolchainConfiguration.get().getMirrors()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        SETTINGS + "ToolchainConfiguration/checkSources, vendor, nvidia, admin, reader",
        SETTINGS + "ToolchainConfiguration/checkStoreLimit, 50GB, 50, admin, reader",
        SETTINGS + "ToolchainMirror/checkUrl, http://mirror.invalid, mirror.invalid, admin, reader",
        SETTINGS + "PinnedChecksum/checkArchive, a.zip, '', admin, reader",
        "io.jenkins.plugins.gpuci.plugin.tools.steps.WithCudaStep/checkVersion, 12.1, twelve, reader, stranger",
        "io.jenkins.plugins.gpuci.plugin.tools.installations.ToolchainInstaller/checkComponents, cublas, a/b, reader, stranger"
    })
    void validationNeedsPostAndPermission(String endpoint, String good, String bad, String allowed, String denied)
            throws Exception {
        controller.jenkins().setSecurityRealm(controller.rule().createDummySecurityRealm());
        controller
                .jenkins()
                .setAuthorizationStrategy(new MockAuthorizationStrategy()
                        .grant(Jenkins.ADMINISTER)
                        .everywhere()
                        .to("admin")
                        .grant(Jenkins.READ)
                        .everywhere()
                        .to("reader"));
        assertThat(ask(allowed, HttpMethod.POST, endpoint, good).getContentAsString())
                .isEqualTo("<div/>");
        assertThat(ask(allowed, HttpMethod.POST, endpoint, bad).getContentAsString())
                .contains("error");
        assertThat(ask(allowed, HttpMethod.GET, endpoint, good).getStatusCode()).isIn(404, 405);
        assertThat(ask(denied, HttpMethod.POST, endpoint, good).getStatusCode()).isEqualTo(403);
    }

    static WebResponse ask(String user, HttpMethod method, String endpoint, String value) throws Exception {
        URL url = new URL(controller.rule().getURL(), "descriptorByName/" + endpoint + "?value=" + value);
        return controller.rule().createWebClient().withBasicApiToken(user).loadWebResponse(new WebRequest(url, method));
    }

    @Test
    void theExampleFileGivesAJenkinsThatBuilds() throws Exception {
        try (var vendors = new Vendors()) {
            vendors.server.requireLogin("jenkins", "from the environment");
            var variables = Map.of(
                    "GPU_CI_CUDA_MIRROR", vendors.nvidia.url(), "GPU_CI_MIRROR_PASSWORD", "from the environment");
            // Configuration as code reads system properties as it does variables.
            variables.forEach(System::setProperty);
            try {
                ConfigurationAsCode.get()
                        .configure(Checkout.root()
                                .resolve("jenkinsfiles/jenkins.yaml")
                                .toString());
            } finally {
                variables.keySet().forEach(System::clearProperty);
            }
            assertThat(GpuNodeProperty.of(controller.jenkins().getNode("gpu-1")).getBuildsPerCard())
                    .isEqualTo(2);

            controller.agent("box", controller.newMachine(), 1);
            var run = controller.build(
                    Result.SUCCESS,
                    """
                    @Library('gpu-ci') _
                    pipeline {
                        agent { label 'box' }
                        tools { cuda 'cuda-12' }
                        stages { stage('Build') { steps { runCommand(['nvcc', '--version']) } } }
                    }""");
            controller.rule().assertLogContains("release 12.1.1", run);
            controller.removeAgents();
        }
    }
}
