package io.jenkins.plugins.gpuci.plugin.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * {@code java -jar jenkins.war} on loopback, with the packaged {@code .hpi}. Unlike a controller in the test's own
 * process it can be killed, and its class filter and class loaders treat the plugin as they will a user's.
 */
public final class JenkinsProcess implements AutoCloseable {
    private static final Path TARGET = Checkout.root().resolve("src/plugin/target");
    private static final String JAVA = System.getProperty("java.home") + "/bin/java";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<Process> agents = new ArrayList<>();
    private final Path folder;
    private final URI url;
    private Process controller;
    private String controllerHeap = "1g";

    public JenkinsProcess(Path folder) throws IOException {
        this(folder, "127.0.0.1");
    }

    /** @param address loopback, or one in a network namespace of the test's own */
    public JenkinsProcess(Path folder, String address) throws IOException {
        this.folder = folder;
        try (var socket = new ServerSocket(0, 0, InetAddress.getByName(address))) {
            url = URI.create("http://" + address + ":" + socket.getLocalPort() + "/");
        }
        Path plugins = Files.createDirectories(home().resolve("plugins"));
        Files.copy(TARGET.resolve("gpu-ci.hpi"), plugins.resolve("gpu-ci.hpi"));
        for (File plugin : TARGET.resolve("test-classes/test-dependencies")
                .toFile()
                .listFiles((dir, name) -> name.endsWith(".hpi"))) {
            Files.copy(plugin.toPath(), plugins.resolve(plugin.getName()));
        }
    }

    public URI url() {
        return url;
    }

    public Path home() {
        return folder.resolve("home");
    }

    /** Such as {@code 512m}, from the next start. */
    public JenkinsProcess withHeap(String size) {
        controllerHeap = size;
        return this;
    }

    public void start(Map<String, String> environment) throws Exception {
        var variables = new HashMap<>(environment);
        variables.put("JENKINS_HOME", home().toString());
        controller = launch(
                "controller",
                variables,
                "-Xmx" + controllerHeap,
                "-Djenkins.install.runSetupWizard=false",
                "-Djenkins.model.Jenkins.slaveAgentPort=-1",
                "-Djenkins.model.Jenkins.slaveAgentPortEnforce=true",
                "-Dhudson.model.UpdateCenter.updateCenterUrl=" + folder.toUri(),
                "-Dhudson.model.UpdateCenter.never=true",
                "-Dhudson.model.DownloadService.never=true",
                "-Dgpuci.agentsOwnCcache=true",
                "-Dhudson.model.UsageStatistics.disabled=true",
                "-Dhudson.plugins.git.GitSCM.ALLOW_LOCAL_CHECKOUT=true",
                "-Dhudson.security.csrf.DefaultCrumbIssuer.EXCLUDE_SESSION_ID=true",
                "-jar",
                war(),
                "--enable-future-java",
                "--httpListenAddress=" + url.getHost(),
                "--httpPort=" + url.getPort());
        Controller.await("Jenkins answers", () -> {
            assertThat(controller.isAlive()).as(() -> log("controller")).isTrue();
            return get("api/json").contains("\"mode\"");
        });
    }

    /** A clean shutdown. */
    public void stop() {
        controller.destroy();
        controller.onExit().join();
    }

    public void kill() {
        controller.destroyForcibly().onExit().join();
    }

    /** Connects a node that is configured already, over a WebSocket. It reconnects by itself after a restart. */
    public void connect(String node, Map<String, String> environment) throws Exception {
        Path jar = folder.resolve(node + ".jar");
        http.send(
                HttpRequest.newBuilder(url.resolve("jnlpJars/agent.jar")).build(),
                HttpResponse.BodyHandlers.ofFile(jar));
        String secret = groovy("print Jenkins.get().getComputer('" + node + "').jnlpMac");
        agents.add(launch(
                node,
                environment,
                "-jar",
                jar.toString(),
                "-url",
                url.toString(),
                "-name",
                node,
                "-secret",
                secret,
                "-webSocket"));
        Controller.await(
                node + " is online", () -> get("computer/" + node + "/api/json").contains("\"offline\":false"));
    }

    /** What a script prints in the script console. */
    public String groovy(String script) throws Exception {
        return post("scriptText", "script=" + URLEncoder.encode(script, StandardCharsets.UTF_8));
    }

    public String post(String path, String form) throws Exception {
        return post(path, "application/x-www-form-urlencoded", HttpRequest.BodyPublishers.ofString(form));
    }

    /** As the plugin manager's form does. Jenkins then loads the plugin in the background. */
    public void upload(Path hpi) throws Exception {
        String part = "--gpu-ci-part\r\nContent-Disposition: form-data; name=";
        post(
                "pluginManager/uploadPlugin",
                "multipart/form-data; boundary=gpu-ci-part",
                HttpRequest.BodyPublishers.concat(
                        HttpRequest.BodyPublishers.ofString(part + "name; filename=" + hpi.getFileName() + "\r\n\r\n"),
                        HttpRequest.BodyPublishers.ofFile(hpi),
                        HttpRequest.BodyPublishers.ofString(
                                "\r\n" + part + "pluginUrl\r\n\r\n\r\n--gpu-ci-part--\r\n")));
    }

    private String post(String path, String type, HttpRequest.BodyPublisher body) throws Exception {
        var request = HttpRequest.newBuilder(url.resolve(path))
                .header("Content-Type", type)
                .header("Jenkins-Crumb", json("crumbIssuer/").path("crumb").asText())
                .POST(body);
        var response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isLessThan(400);
        return response.body();
    }

    /** Empty while Jenkins does not answer. */
    public String get(String path) throws InterruptedException {
        try {
            var response =
                    http.send(HttpRequest.newBuilder(url.resolve(path)).build(), HttpResponse.BodyHandlers.ofString());
            return response.statusCode() == 200 ? response.body() : "";
        } catch (IOException notListening) {
            return "";
        }
    }

    public JsonNode json(String path) throws Exception {
        return new ObjectMapper().readTree(get(path + "api/json"));
    }

    /** Waits until a build's log has a text, and returns the log. */
    public String awaitLog(String build, String text) throws Exception {
        Controller.await(build + " logs " + text, () -> {
            String log = get(build + "consoleText");
            return log.contains(text) || log.contains("\nFinished: ");
        });
        String log = get(build + "consoleText");
        assertThat(log).contains(text);
        return log;
    }

    @Override
    public void close() {
        Stream.concat(agents.stream(), Stream.ofNullable(controller)).forEach(process -> {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        });
    }

    private Process launch(String name, Map<String, String> environment, String... arguments) throws IOException {
        var builder = new ProcessBuilder(JAVA, "-XX:TieredStopAtLevel=1", "-Xmx1g");
        builder.command().addAll(List.of(arguments));
        builder.environment().putAll(environment);
        return builder.redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve(name + ".log").toFile()))
                .start();
    }

    private String log(String name) {
        try {
            return Files.readString(folder.resolve(name + ".log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String war() {
        return TARGET.resolve("jenkins-war.war").toString();
    }
}
