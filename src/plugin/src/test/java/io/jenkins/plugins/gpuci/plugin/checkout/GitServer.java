package io.jenkins.plugins.gpuci.plugin.checkout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** Git's own HTTP backend on loopback, which records the logins that it is sent. */
final class GitServer implements AutoCloseable {
    static final String USER = "builder";
    static final String PASSWORD = "pa$$ 'word";

    final List<String> logins = new CopyOnWriteArrayList<>();
    final Map<String, String> moved = new ConcurrentHashMap<>();
    volatile Predicate<HttpExchange> needsLogin = request -> false;

    private final Path root;
    private final HttpServer server;

    GitServer(Path root) throws IOException {
        this.root = root;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    String url(String name) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + name;
    }

    /** A new repository, with one file of its own name. */
    GitRepository create(String name) throws Exception {
        var repository = new GitRepository(Files.createDirectories(root.resolve(name)));
        repository.git("init", "--initial-branch=master");
        return repository.commit(name, name);
    }

    private void answer(HttpExchange request) throws IOException {
        try (request) {
            String header = request.getRequestHeaders().getFirst("Authorization");
            String login =
                    header == null ? "" : new String(Base64.getDecoder().decode(header.substring(6)), ISO_8859_1);
            if (header != null) {
                logins.add(login);
            }
            String[] path = request.getRequestURI().toString().split("/", 3);
            if (needsLogin.test(request) && !login.equals(USER + ":" + PASSWORD)) {
                request.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"git\"");
                request.sendResponseHeaders(401, -1);
            } else if (moved.containsKey(path[1])) {
                request.getResponseHeaders().add("Location", moved.get(path[1]) + "/" + path[2]);
                request.sendResponseHeaders(302, -1);
            } else {
                serve(request);
            }
        }
    }

    private void serve(HttpExchange request) throws IOException {
        var backend = new ProcessBuilder("git", "http-backend").redirectError(ProcessBuilder.Redirect.DISCARD);
        backend.environment()
                .putAll(Map.of(
                        "GIT_PROJECT_ROOT", root.toString(),
                        "GIT_HTTP_EXPORT_ALL", "1",
                        "REQUEST_METHOD", request.getRequestMethod(),
                        "PATH_INFO", request.getRequestURI().getPath(),
                        "QUERY_STRING", Objects.toString(request.getRequestURI().getQuery(), ""),
                        "CONTENT_TYPE", "application/x-git-upload-pack-request"));
        Process git = backend.start();
        try (var input = git.getOutputStream()) {
            request.getRequestBody().transferTo(input);
        }
        String[] answer = new String(git.getInputStream().readAllBytes(), ISO_8859_1).split("\r\n\r\n", 2);
        answer[0].lines().map(line -> line.split(": ", 2)).forEach(field -> request.getResponseHeaders()
                .add(field[0], field[1]));
        request.sendResponseHeaders(answer[0].startsWith("Status: 404") ? 404 : 200, 0);
        request.getResponseBody().write(answer[1].getBytes(ISO_8859_1));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
