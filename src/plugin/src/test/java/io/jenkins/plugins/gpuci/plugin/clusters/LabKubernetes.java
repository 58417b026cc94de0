package io.jenkins.plugins.gpuci.plugin.clusters;

import com.fasterxml.jackson.databind.JsonNode;
import hudson.Util;
import io.jenkins.plugins.gpuci.engine.host.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

final class LabKubernetes extends LabCluster {
    private static final String POD =
            """
            {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "%s", "labels": {%s}}, "spec": {
              "priorityClassName": "%s", "terminationGracePeriodSeconds": 1, "restartPolicy": "Never",
              "containers": [{"name": "main", "image": "gpu-ci.invalid/agent:lab", "imagePullPolicy": "Never",
                "command": ["/busybox", "sleep", "3000"], "resources": {"limits": {"nvidia.com/gpu": %d}}}]}}""";

    private final Path events;
    private final Process watch;

    LabKubernetes() throws IOException {
        events = lab.resolve("pod-events.json");
        watch = new ProcessBuilder("kubectl", "--namespace=ci", "get", "pods", "--watch", "--output=json")
                .redirectOutput(events.toFile())
                .start();
    }

    @Override
    String settings(Path folder) throws IOException {
        return """
                kubernetes:
                  name: lab
                  cloud: k8s
                  inheritFrom: build-tools
                  store: {hostPath: %s}
                  cards:
                    - {model: AMD Instinct MI210, arch: gfx90a, memory: 64G}
                """
                .formatted(Files.createDirectories(folder.resolve("store")));
    }

    @Override
    String jenkinsSettings(URI jenkins) throws IOException {
        String pod = read("pod.yaml")
                .replace("imagePullPolicy: Never", "imagePullPolicy: Never\n      resources: {limits: {memory: 1Gi}}");
        return """
                clouds:
                  - kubernetes:
                      name: k8s
                      serverUrl: %s
                      serverCertificate: %s
                      credentialsId: lab
                      namespace: ci
                      webSocket: true
                      jenkinsUrl: %s
                      templates:
                        - name: build-tools
                          id: build-tools
                          nodeUsageMode: EXCLUSIVE
                          yaml: %s
                """
                .formatted(read("server"), quoted(read("ca.crt")), jenkins, quoted(pod));
    }

    @Override
    String otherSettings() throws IOException {
        return """
                credentials:
                  system:
                    domainCredentials:
                      - credentials:
                          - string: {id: lab, scope: SYSTEM, secret: %s}
                """
                .formatted(quoted(read("token")));
    }

    private String read(String name) throws IOException {
        return Files.readString(lab.resolve("kubernetes").resolve(name)).strip();
    }

    private static String quoted(String text) throws IOException {
        return Json.MAPPER.writeValueAsString(text);
    }

    @Override
    Map<String, String> loginVariables() {
        return Map.of();
    }

    static String kubectl(String... arguments) throws Exception {
        return run(Stream.concat(Stream.of("kubectl", "--namespace=ci"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    @Override
    List<String> jobs() throws Exception {
        return List.of(Util.tokenize(kubectl("get", "pods", "--output=jsonpath={.items[*].metadata.name}")));
    }

    @Override
    List<String> running() throws Exception {
        return List.of(Util.tokenize(kubectl(
                "get",
                "pods",
                "--field-selector=status.phase=Running",
                "--output=jsonpath={.items[*].metadata.name}")));
    }

    @Override
    void occupy(String name, int cards, boolean preempting) throws Exception {
        create(POD.formatted(name, "", preempting ? "release" : "", cards));
    }

    @Override
    void imitate(String agent) throws Exception {
        create(POD.formatted(agent, "\"gpu-ci.jenkins.io/cluster\": \"lab\"", "", 0));
    }

    private void create(String pod) throws Exception {
        kubectl("create", "--filename=" + Files.writeString(lab.resolve("pod.json"), pod));
    }

    @Override
    void remove(String name) throws Exception {
        kubectl("delete", "pod", name, "--ignore-not-found", "--wait=false");
    }

    @Override
    Duration timeLimitOf(String name) throws Exception {
        return Duration.ofSeconds(
                Long.parseLong(kubectl("get", "pod", name, "--output=jsonpath={.spec.activeDeadlineSeconds}")));
    }

    @Override
    List<Past> history() throws IOException {
        Map<String, Past> last = new LinkedHashMap<>();
        try (var pods = Json.MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(events.toFile())) {
            for (JsonNode pod : pods.readAll()) {
                String name = pod.at("/metadata/name").asText();
                JsonNode limits = pod.at("/spec/containers/0/resources/limits");
                Instant finished = time(pod.at("/status/containerStatuses/0/state/terminated/finishedAt"));
                Instant deleted = time(pod.at("/metadata/deletionTimestamp"));
                if (finished != null || deleted != null) {
                    last.put(
                            name,
                            new Past(
                                    name,
                                    limits.path("nvidia.com/gpu").asInt()
                                            + limits.path("amd.com/gpu").asInt(),
                                    time(pod.at("/metadata/creationTimestamp")),
                                    time(pod.at("/status/startTime")),
                                    finished != null ? finished : deleted));
                }
            }
        }
        return List.copyOf(last.values());
    }

    private static Instant time(JsonNode text) {
        return text.isTextual() ? Instant.parse(text.asText()) : null;
    }

    @Override
    String shortOfCards() {
        return "Insufficient nvidia.com/gpu";
    }

    @Override
    public void close() {
        watch.destroy();
    }
}
