package io.jenkins.plugins.gpuci.engine.toolchain.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntegrityTest {
    @RegisterExtension
    final Agent agent = new Agent();

    Path home;

    @BeforeEach
    void install() throws Exception {
        agent.nvidia.standIn("12.1.1");
        home = agent.home("cuda@12.1", "cublas");
        agent.log.clear();
        agent.drainRequests();
    }

    static void remove(Path path) throws IOException {
        Folders.makeWritable(path.getParent());
        Folders.delete(path);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bin/nvcc", "bin", "include/cublas.h", "lib64"})
    void whatWasDeletedComesBackWithoutADownload(String path) throws Exception {
        remove(home.resolve(path));
        assertThat(agent.home("cuda@12.1", "cublas").resolve(path)).exists();
        assertThat(agent.log).contains("Installing CUDA 12.1.1 from vendor again: it has lost files");
        assertThat(agent.drainRequests()).noneMatch(request -> request.endsWith(".xz"));
    }

    @Test
    void aProgramThatWasEmptiedIsDownloadedAgain() throws Exception {
        Path nvcc = home.resolve("bin/nvcc");
        byte[] original = Files.readAllBytes(nvcc);
        Folders.makeWritable(nvcc);
        Files.write(nvcc, new byte[0]);
        agent.install("cuda@12.1", "cublas");
        assertThat(nvcc).hasBinaryContent(original);
        assertThat(agent.drainRequests())
                .filteredOn(path -> path.endsWith(".xz"))
                .hasSize(1);
    }

    @Test
    void aStoreWithNoSurveysIsUsedAsItStandsAndStillChecked() throws Exception {
        remove(agent.store.resolve("surveys"));
        agent.install("cuda@12.1", "cublas");
        assertThat(agent.drainRequests()).isEmpty();

        remove(agent.store.resolve("surveys"));
        remove(home.resolve("bin/nvcc"));
        assertThat(agent.home("cuda@12.1", "cublas").resolve("bin/nvcc")).exists();
    }

    @Test
    void aFileThatComesAndGoesIsNoDamage() throws Exception {
        Folders.makeWritable(home.resolve("bin"));
        Path cache = Files.createDirectory(home.resolve("bin/__pycache__"));
        agent.install("cuda@12.1", "cublas");
        remove(cache);
        agent.install("cuda@12.1", "cublas");
        assertThat(agent.log).isEmpty();
    }

    @Test
    void aDamagedToolchainIsNeverUsedWhenItsSourceIsGone() throws Exception {
        remove(home.resolve("bin/nvcc"));
        agent.mirror.requireLogin("ci", "another");
        agent.assertRefused(Agent.request("cuda@12.1", "cublas"), "HTTP 401");
    }

    @Test
    void aStoreThatCannotBeOnPathIsRefused() throws Exception {
        agent.store = Files.move(agent.store, agent.root.resolve("a:b"));
        agent.assertRefused("cuda@12.1.1", "has a ':'", "GPU_CI_HOME");
        agent.store = agent.root.resolve("c:d");
        agent.assertRefused("cuda@12.1.1", "has a ':'");
        assertThat(agent.drainRequests()).noneMatch(path -> path.endsWith(".xz"));
    }
}
