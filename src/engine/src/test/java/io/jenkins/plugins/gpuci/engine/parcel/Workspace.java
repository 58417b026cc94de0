package io.jenkins.plugins.gpuci.engine.parcel;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.cmake.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;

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

    Map<String, Object> pack(String build) throws IOException {
        return new ParcelTask("pack", "cell", build).perform(site());
    }

    /** What the other has packed. */
    Map<String, Object> receive(Workspace sender) throws IOException {
        ParcelArchive here = ParcelArchive.at(site());
        Files.createDirectories(here.folder());
        Files.copy(ParcelArchive.at(sender.site()).file(), here.file(), StandardCopyOption.REPLACE_EXISTING);
        return new ParcelTask("unpack", "cell", null).perform(site());
    }

    BuildSite site() {
        return new BuildSite(path, Host.of(variables));
    }
}
