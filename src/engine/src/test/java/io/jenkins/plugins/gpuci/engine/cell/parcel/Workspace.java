package io.jenkins.plugins.gpuci.engine.cell.parcel;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A folder on one agent, with that agent's variables. */
record Workspace(Path path, Map<String, String> variables) {
    static Workspace at(Path path) throws IOException {
        return new Workspace(Files.createDirectories(path), new HashMap<>(Map.of("PATH", System.getenv("PATH"))));
    }

    Workspace withCuda(String version, Path home) {
        variables.putAll(Map.of("GPU_CI_CUDA_VERSION", version, "CUDA_PATH", home.toString()));
        return this;
    }

    /** Returns the output of a script that must succeed. */
    String sh(String script) throws Exception {
        var builder = new ProcessBuilder("sh", "-ec", script).directory(path.toFile());
        builder.environment().clear();
        builder.environment().putAll(variables);
        builder.environment().put("PWD", path.toString());
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes());
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    Map<String, Object> pack(String build, String... leaveBehind) throws IOException {
        List<String> notes = new ArrayList<>();
        return Map.of(
                "build",
                new Pack(build, List.of(leaveBehind), null).perform(site(notes)).build(),
                "notes",
                notes);
    }

    /** What the other has packed. */
    Map<String, Object> receive(Workspace sender) throws IOException {
        ParcelArchive here = ParcelArchive.at(site());
        Files.createDirectories(here.folder());
        Files.copy(ParcelArchive.at(sender.site()).file(), here.file(), StandardCopyOption.REPLACE_EXISTING);
        List<String> notes = new ArrayList<>();
        return Map.of("doubt", new Unpack().perform(site(notes)), "notes", notes);
    }

    String doubtAfterTests() throws IOException {
        return new JudgeBuildTool().perform(site());
    }

    /** The engine has no Ant, so a pattern here is a file's name. */
    private List<Path> named(String pattern) {
        return Stream.of(path.resolve(pattern)).filter(Files::exists).toList();
    }

    BuildSite site() {
        return site(new ArrayList<>());
    }

    private BuildSite site(List<String> notes) {
        Host host = Host.of(variables);
        return new BuildSite(path, host, BuildSite.Commands.of(host), this::named, 1, notes::add, false);
    }
}
