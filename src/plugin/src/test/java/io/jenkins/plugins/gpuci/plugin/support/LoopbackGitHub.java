package io.jenkins.plugins.gpuci.plugin.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/**
 * Stands in for GitHub on loopback: one repository over git's plain HTTP, an app's sign-in, and check runs. It refuses what
 * GitHub's reference says that GitHub refuses.
 */
public final class LoopbackGitHub implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String REPOSITORY = "/repos/team/kernels";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final List<List<JsonNode>> checks = new CopyOnWriteArrayList<>();
    private final Path git;
    private final List<String> refused = new CopyOnWriteArrayList<>();
    private volatile boolean down;

    /** @param git a repository's {@code .git} */
    public LoopbackGitHub(Path git) throws Exception {
        this.git = git;
        new ProcessBuilder("git", "--git-dir=" + git, "update-server-info")
                .start()
                .waitFor();
        server.createContext("/team/kernels.git/", this::serveGit);
        server.createContext("/", this::serveApi);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void setDown(boolean down) {
        this.down = down;
    }

    /** Each check's name and status. */
    public List<String> refused() {
        return refused;
    }

    /** What each check has been sent, in order, by its name. */
    public Map<String, List<JsonNode>> checks() {
        return checks.stream()
                .collect(Collectors.toMap(
                        sent -> sent.get(0).path("name").asText(), List::copyOf, (old, newer) -> newer));
    }

    private void serveGit(HttpExchange exchange) throws IOException {
        Path file = git.resolve(exchange.getRequestURI().getPath().replace("/team/kernels.git/", ""));
        reply(exchange, Files.exists(file) ? 200 : 404, Files.exists(file) ? Files.readAllBytes(file) : new byte[1]);
    }

    private void serveApi(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        JsonNode sent = JSON.readTree(exchange.getRequestBody());
        int status = 200;
        String answer =
                switch (path) {
                    case "/" -> "{'rate_limit_url': '" + url() + "/rate_limit'}";
                    case "/app" -> "{'id': 1}";
                    case "/app/installations" ->
                        "[{'id': 1, 'account': {'login': 'team'}, 'permissions': {'checks': 'write'}}]";
                    case "/app/installations/1/access_tokens" -> "{'token': 't', 'expires_at': '2999-01-01T00:00:00Z'}";
                    case REPOSITORY ->
                        "{'id': 1, 'name': 'kernels', 'full_name': 'team/kernels', 'owner': {'login': 'team'}}";
                    default -> null;
                };
        if (path.startsWith(REPOSITORY + "/check-runs")) {
            status = down ? 500 : isTooLarge(sent.path("output")) ? 422 : 200;
            if (status != 200) {
                refused.add(
                        sent.path("name").asText() + " " + sent.path("status").asText());
            }
            answer = status == 200 ? "{'id': " + record(path, sent) + "}" : "{}";
        }
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        reply(
                exchange,
                answer == null ? 404 : status,
                Objects.toString(answer, "{}").replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    }

    private static boolean isTooLarge(JsonNode output) {
        return output.path("summary").asText().getBytes(StandardCharsets.UTF_8).length > 65_535
                || output.path("annotations").size() > 50;
    }

    private int record(String path, JsonNode sent) {
        if (path.endsWith("check-runs")) {
            checks.add(new CopyOnWriteArrayList<>(List.of(sent)));
            return checks.size();
        }
        int id = Integer.parseInt(path.substring(path.lastIndexOf('/') + 1));
        checks.get(id - 1).add(sent);
        return id;
    }

    private static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
