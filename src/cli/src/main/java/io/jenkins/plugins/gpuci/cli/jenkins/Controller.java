package io.jenkins.plugins.gpuci.cli.jenkins;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Login;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The controller's process and its agent's. Loopback keeps out other machines, and a password this one's other users. */
record Controller(URI url, String password) {
    static final String USER = "admin";
    static final String AGENT = "agent";

    private static final String LOOPBACK = "127.0.0.1";
    private static final Duration START_DEADLINE = Duration.ofMinutes(5);
    private static final Pattern AGENT_SECRET = Pattern.compile("<argument>([0-9a-f]{64})</argument>");
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    static Controller on(int port) throws GpuCiException {
        try (ServerSocket trial = new ServerSocket(port, 0, InetAddress.getByName(LOOPBACK))) {
            return new Controller(
                    URI.create("http://" + LOOPBACK + ":" + trial.getLocalPort() + "/"),
                    UUID.randomUUID().toString());
        } catch (IOException taken) {
            throw new GpuCiException(
                    "Cannot listen on port " + port + " (" + taken.getMessage() + "); choose another with --port",
                    taken);
        }
    }

    Processes.Started start(Path war, Path home, Processes processes) throws IOException, InterruptedException {
        List<String> command = List.of(
                java(),
                "-Djenkins.install.runSetupWizard=false",
                "-Djenkins.model.Jenkins.slaveAgentPort=-1",
                "-Djenkins.model.Jenkins.slaveAgentPortEnforce=true",
                "-Dhudson.model.UpdateCenter.updateCenterUrl="
                        + home.resolve("no-update-site").toUri() + "/",
                "-Dhudson.model.UpdateCenter.never=true",
                "-Dhudson.model.DownloadService.never=true",
                "-Dhudson.model.UsageStatistics.disabled=true",
                "-Dhudson.plugins.git.GitSCM.ALLOW_LOCAL_CHECKOUT=true",
                "-jar",
                war.toString(),
                "--enable-future-java",
                "--httpListenAddress=" + LOOPBACK,
                "--httpPort=" + url.getPort());
        Processes.Started jenkins = processes.start("Jenkins", home, Map.of("JENKINS_HOME", home.toString()), command);
        await(jenkins, "computer/" + AGENT + "/api/json", "\"offline\"");
        return jenkins;
    }

    /** Over a WebSocket, which needs no agent port. */
    void connectAgent(Path folder, Processes processes) throws IOException, InterruptedException {
        Path jar = HTTP.send(
                        request("jnlpJars/agent.jar"), HttpResponse.BodyHandlers.ofFile(folder.resolve("agent.jar")))
                .body();
        Matcher secret = AGENT_SECRET.matcher(get("computer/" + AGENT + "/jenkins-agent.jnlp"));
        if (!secret.find()) {
            throw new GpuCiException("Jenkins gave no secret for its agent; run gpu-ci jenkins again");
        }
        Path secretFile = Files.writeString(folder.resolve("agent.secret"), secret.group(1));
        List<String> command = List.of(
                java(),
                "-jar",
                jar.toString(),
                "-url",
                url.toString(),
                "-name",
                AGENT,
                "-secret",
                "@" + secretFile,
                "-webSocket");
        await(
                processes.start("Agent", folder, Map.of(), command),
                "computer/" + AGENT + "/api/json",
                "\"offline\":false");
    }

    private void await(Processes.Started running, String path, String expected)
            throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(START_DEADLINE);
        while (!get(path).contains(expected)) {
            if (running.process().waitFor(500, TimeUnit.MILLISECONDS)
                    || Instant.now().isAfter(deadline)) {
                throw running.failure("did not start");
            }
        }
    }

    /** Empty while Jenkins does not answer. */
    private String get(String path) throws InterruptedException {
        try {
            return HTTP.send(request(path), HttpResponse.BodyHandlers.ofString())
                    .body();
        } catch (IOException notListeningYet) {
            return "";
        }
    }

    private HttpRequest request(String path) {

        return HttpRequest.newBuilder(url.resolve(path))
                .header("Authorization", new Login(USER, password).basicHeader())
                .timeout(START_DEADLINE)
                .build();
    }

    private static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }
}
