package io.jenkins.plugins.gpuci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolchainCommandsTest {
    private final LoopbackMirror mirror = new LoopbackMirror();
    private final String url = new NvidiaLayout(mirror).standIn("12.1.1").url();
    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path folder;

    @BeforeEach
    void isolate() {
        environment.putAll(
                Map.of("GPU_CI_HOME", folder + "/my store", "GPU_CI_SYSROOT", folder.toString(), "PATH", "/nowhere"));
    }

    @AfterEach
    void stop() {
        mirror.close();
    }

    private Cli run(String line) {
        return Cli.run(environment, (line.startsWith("install") ? line + " --mirror " + url : line).split(" "));
    }

    @Test
    void installPrintsJsonApartFromItsProgress() throws Exception {
        Cli install = run("install cuda@v12.1 --component cublas,nvrtc --json");
        JsonNode json = new ObjectMapper().readTree(install.out());

        assertThat(json.fieldNames()).toIterable().containsExactly("version", "source", "home", "archives", "env");
        assertThat(json.get("version").asText()).isEqualTo("12.1.1");
        assertThat(json.get("archives")).hasSize(5);
        assertThat(json.at("/archives/0").fieldNames()).toIterable().containsExactly("url", "size", "sha256");
        assertThat(json.at("/env/PATH").asText()).isEqualTo(json.get("home").asText() + "/bin:/nowhere");
        assertThat(Path.of(json.at("/env/CUDACXX").asText())).isExecutable();
        assertThat(install.err()).contains("Downloading 5 archives");
    }

    @Test
    void aDryRunReadsIndexesOnly() {
        Cli plan = run("install cuda@12 --dry-run --platform windows-x86_64");
        assertThat(plan.out()).contains("CUDA 12.1.1 from vendor would go in", "visual_studio_integration", "in all");
        assertThat(mirror.requests()).hasSize(2);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void listAndPruneShowAndEmptyTheStore() {
        assertThat(run("list").out()).contains("is empty");
        run("install cuda@12.1 --component cublas");
        assertThat(run("list").out()).containsPattern("cuda +12.1.1 +vendor").contains("cublas");
        assertThat(run("prune").out()).contains("Toolchains kept: 1");
        assertThat(run("prune --max-size 1GB").out()).contains("Toolchains kept: 1");
        assertThat(run("prune --all").out()).contains("Removed CUDA 12.1.1", "Toolchains kept: 0");
    }

    @Test
    void theStoreLimitComesFromAVariable() {
        environment.put("GPU_CI_STORE_LIMIT", "lots");
        assertThat(run("install cuda@12.1").err()).contains("GPU_CI_STORE_LIMIT", "'lots' is not a size");
        environment.put("GPU_CI_STORE_LIMIT", "0.01kB");
        assertThat(run("install cuda@12.1").err()).contains("more than the store's limit");
    }

    @ParameterizedTest
    @CsvSource({
        "install cuda@11, 1, no release 11",
        "install cudda@12, 2, 'cuda, rocm, opencl'",
        "install cuda@../12, 2, is not a version",
        "install cuda@12 --source conda, 2, conda-forge",
        "install cuda@12 --platform mac, 2, linux-sbsa",
        "install cuda@12 --mirror nowhere, 2, http or https",
        "install cuda@12 --mirror cuda=http://127.0.0.1:99999, 2, port 99999",
        "install cuda@12 --checksum a=zz, 2, 64 hexadecimal digits",
        "install cuda@12 --host-compiler msvc, 2, is not a host compiler",
        "env cuda@12 rocm@6 --component cublas, 2, either toolchain",
        "env cuda@12 --shell csh, 2, FISH",
        "env cuda@12 --shell sh --json, 2, not both",
        "exec --component cublas -- true, 2, need a toolchain",
        "exec --timeout 5 -- true, 2, seconds to wait for the cards",
        "prune --max-size 20, 2, is not a size"
    })
    void aMistakeGetsItsCauseAndStatus(String line, int status, String cause) {
        Cli cli = run(line);
        assertThat(cli.status()).isEqualTo(status);
        assertThat(cli.err()).contains(cause).doesNotContain("\tat ");
    }

    @Test
    void theLineInARunsLogGivesTheSameToolchainAfterANewerRelease() throws Exception {
        environment.put("PATH", "/usr/bin:/bin");
        Path project = Files.createDirectory(folder.resolve("project"));
        Files.writeString(
                project.resolve("Jenkinsfile"), "node { withCuda(version: '12', components: 'cublas') { sh 'true' } }");
        String log = run("run " + project + " --mirror " + url).out();
        String line = log.replaceFirst("(?s).*To reproduce: gpu-ci ([^\n]*) -- bash\n.*", "$1");

        new NvidiaLayout(mirror).standIn("12.4.1");
        environment.put("GPU_CI_HOME", folder + "/another store");
        Cli exec = run(line + " -- true");
        assertThat(exec.status()).as(log + exec.err()).isZero();
        assertThat(run("list").out()).contains("12.1.1", "cublas").doesNotContain("12.4.1");
    }
}
