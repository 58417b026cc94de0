package io.jenkins.plugins.gpuci.plugin.tools;

import static io.jenkins.plugins.gpuci.plugin.tools.ToolchainYaml.EVERYTHING;
import static io.jenkins.plugins.gpuci.plugin.tools.ToolchainYaml.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hudson.ExtensionList;
import hudson.model.Result;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.ConfiguratorException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.plugin.fleet.GpuNodeProperty;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.installations.CudaInstallation;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The settings as code, and as they are saved. */
class ToolchainConfigurationTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final ToolchainYaml yaml = new ToolchainYaml(controller);

    @AfterEach
    void removeTheTools() throws Exception {
        yaml.load(NOTHING);
    }

    @Test
    void everySettingIsExportedAndLoadsAgain() throws Exception {
        yaml.load(EVERYTHING);
        yaml.assertHasEverything();
        String exported = yaml.export();

        yaml.load(NOTHING);
        assertThat(ToolchainConfiguration.get().resolve(Kind.ROCM)).isEqualTo(ToolchainSettings.defaults());

        yaml.load(exported);
        yaml.assertHasEverything();
        assertThat(ToolchainConfiguration.get().resolve(Kind.CUDA))
                .isEqualTo(ToolchainSettings.defaults()
                        .withSources(List.of(Source.VENDOR, Source.DISTRO, Source.SYSTEM))
                        .withChecksums(Map.of("headers.tar.gz", "ab".repeat(32)))
                        .withStoreLimit(50_000_000_000L)
                        .withHipInstaller(true));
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
        assertThatThrownBy(() -> yaml.load("unclassified: {gpuToolchains: {" + setting + "}}"))
                .isInstanceOf(ConfiguratorException.class)
                .hasStackTraceContaining(cause)
                .message()
                .doesNotContain("s3cr3t");
    }

    @Test
    void refusesAToolsVersionInWordsButOpensOneThatWasSaved() throws Exception {
        assertThatThrownBy(() -> yaml.load(EVERYTHING.replace("12.10", "six"))).hasStackTraceContaining("'six'");

        yaml.load(EVERYTHING);
        var tools = ExtensionList.lookupSingleton(CudaInstallation.DescriptorImpl.class);
        Path file = controller.jenkins().getRootDir().toPath().resolve(tools.getId() + ".xml");
        Files.writeString(file, Files.readString(file).replace("12.10", "six"));
        tools.load();
        assertThat(yaml.export()).contains("version: \"six\"");
    }

    @Test
    void aMirrorThatWasSavedWithABadPortLoadsAndSaysSoWhenItIsNeeded() throws Exception {
        var saved = (ToolchainMirror)
                Jenkins.XSTREAM2.fromXML("<%1$s><kind>CUDA</kind><url>http://127.0.0.1:99999/</url></%1$s>"
                        .formatted(ToolchainMirror.class.getName()));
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
        }
    }
}
