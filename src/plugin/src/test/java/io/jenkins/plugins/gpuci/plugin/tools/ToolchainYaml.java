package io.jenkins.plugins.gpuci.plugin.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.gpuci.plugin.fleet.GpuNodeProperty;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;

/** The toolchains' settings as configuration as code. */
record ToolchainYaml(Controller controller) {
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
                passwordsOnAgents: true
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
                              downloadOnController: false, hipInstallerAllowed: false, passwordsOnAgents: false}
            tool: {cuda: {installations: []}, rocm: {installations: []}, opencl: {installations: []}}
            jenkins: {nodes: []}
            """;

    void load(String yaml) throws Exception {
        Path file = Files.writeString(controller.newFolder().resolve("jenkins.yaml"), yaml);
        ConfigurationAsCode.get().configure(file.toString());
    }

    String export() throws Exception {
        var yaml = new ByteArrayOutputStream();
        ConfigurationAsCode.get().export(yaml);
        return yaml.toString(StandardCharsets.UTF_8);
    }

    void assertHasEverything() throws Exception {
        var exported = ours(export());
        assertThat(exported.get("unclassified")).isEqualTo(ours(EVERYTHING).get("unclassified"));
        assertThat(exported.get("tool")).isEqualTo(ours(EVERYTHING).get("tool"));
        var node = GpuNodeProperty.of(controller.jenkins().getNode("shared"));
        assertThat(List.of(node.isDisabled(), node.getBuildsPerCard())).isEqualTo(List.of(true, 3));
    }

    /** What is ours in a configuration. */
    private static Map<String, Object> ours(String yaml) {
        Map<String, Map<String, Object>> all = new Yaml().load(yaml);
        Map<String, Object> tools = new HashMap<>(all.getOrDefault("tool", Map.of()));
        tools.keySet().retainAll(List.of("cuda", "rocm", "opencl"));
        return Map.of(
                "unclassified",
                        Map.of("gpuToolchains", all.get("unclassified").getOrDefault("gpuToolchains", Map.of())),
                "tool", tools,
                "jenkins", Map.of("nodes", all.get("jenkins").getOrDefault("nodes", List.of())));
    }
}
