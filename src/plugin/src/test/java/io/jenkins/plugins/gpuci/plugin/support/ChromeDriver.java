package io.jenkins.plugins.gpuci.plugin.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Util;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One W3C WebDriver session of a headless Chromium that can reach only loopback. */
final class ChromeDriver {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)\\.");
    private static final int PATIENCE_MILLIS = 180_000;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Path folder = Files.createTempDirectory("chromium");
    private final Process process;
    private final String session;

    ChromeDriver() throws Exception {
        Path log = folder.resolve("driver.log");
        var driver = new ProcessBuilder("chromedriver", "--port=0");
        driver.environment().put("LANGUAGE", "en_US"); // Scripts write dates in it.
        process = driver.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            String sessions = "http://127.0.0.1:" + awaitPort(log) + "/session";
            var capabilities = Map.of(
                    "goog:chromeOptions", Map.of("args", arguments()),
                    "goog:loggingPrefs", Map.of("browser", "SEVERE"),
                    "timeouts", Map.of("implicit", PATIENCE_MILLIS / 6));
            JsonNode started = send(sessions, Map.of("capabilities", Map.of("alwaysMatch", capabilities)));
            session = sessions + "/" + started.get("sessionId").asText();
        } catch (Exception | AssertionError failure) {
            quit();
            throw failure;
        }
    }

    JsonNode post(String command, Map<String, ?> parameters) throws IOException, InterruptedException {
        return send(session + "/" + command, parameters);
    }

    JsonNode devTools(String command, Map<String, ?> parameters) throws IOException, InterruptedException {
        return post("goog/cdp/execute", Map.of("cmd", command, "params", parameters));
    }

    void quit() throws IOException, InterruptedException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().waitFor();
        Util.deleteRecursive(folder.toFile());
    }

    private String awaitPort(Path log) throws Exception {
        Matcher started = STARTED.matcher("");
        Controller.await("chromedriver listens", () -> {
            if (!process.isAlive()) {
                throw new IOException("chromedriver ended: " + Files.readString(log));
            }
            return started.reset(Files.readString(log)).find();
        });
        return started.group(1);
    }

    private List<String> arguments() {
        List<String> arguments = new ArrayList<>(List.of(
                "--headless",
                "--user-data-dir=" + folder.resolve("profile"),
                "--hide-scrollbars",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"));
        if (System.getProperty("user.name").equals("root")) {
            arguments.add("--no-sandbox"); // It would not start otherwise.
        }
        return arguments;
    }

    private JsonNode send(String url, Map<String, ?> body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .timeout(Duration.ofMillis(PATIENCE_MILLIS))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
                .build();
        var response = http.send(request, HttpResponse.BodyHandlers.ofString());
        JsonNode value = JSON.readTree(response.body()).get("value");
        if (response.statusCode() != 200) {
            throw new IOException(body + ": " + value.path("message").asText());
        }
        return value;
    }
}
