package io.jenkins.plugins.gpuci.engine.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.fixtures.EarlierRelease;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** A store that an earlier release filled. The mirror has no archive, so no download could succeed. */
@ParameterizedClass
@MethodSource("io.jenkins.plugins.gpuci.fixtures.EarlierRelease#all")
class StoreUpgradeTest {
    private static final String MANIFEST = "redistrib_12.1.1.json";

    @RegisterExtension
    final Agent agent = new Agent();

    @Parameter
    EarlierRelease release;

    List<Path> saved;

    @BeforeEach
    void restoreTheStore() throws Exception {
        release.unpack("store.tar.gz", agent.store);
        saved = Folders.list(agent.store.resolve("toolchains"));
        agent.mirror.put("cuda/" + MANIFEST, Files.readString(release.folder().resolve(MANIFEST)));
    }

    @Test
    void anExactVersionIsUsedWithoutARequest() throws Exception {
        var cuda = agent.install("cuda@12.1.1", "cublas");
        var rocm = agent.install("rocm@6.0.2");
        var opencl = agent.install("opencl@v2022.09.30");

        assertThat(agent.sh(
                        "nvcc; hipcc; cat \"$CUDA_PATH/include/cublas.h\"; ls \"$OpenCL_ROOT/lib\"",
                        cuda,
                        rocm,
                        opencl))
                .contains("release 12.1.1", "6.0.2", "// CUDA 12.1.1", "libOpenCL.so");
        assertThat(agent.drainRequests()).isEmpty();
        assertThat(agent.log).isEmpty();
        assertThat(Folders.list(agent.store.resolve("toolchains"))).isEqualTo(saved);
    }

    @Test
    void aFloatingVersionThatIsLookedUpAgainFindsItsFolder() throws Exception {
        assertThat(agent.home("cuda@12.1")).isIn(saved);
        assertThat(agent.drainRequests()).contains("cuda/" + MANIFEST).noneMatch(path -> path.endsWith(".xz"));
    }

    @Test
    void aLostToolchainIsRebuiltFromItsArchives() throws Exception {
        Path home = agent.home("cuda@12.1.1", "cublas");
        Folders.delete(home);

        assertThat(agent.home("cuda@12.1.1", "cublas")).isEqualTo(home);
        assertThat(home.resolve("include/cublas.h")).hasContent("// CUDA 12.1.1");
        assertThat(agent.drainRequests()).noneMatch(path -> path.endsWith(".xz"));
    }

    @Test
    void itIsListedAndPrunedWhole() throws Exception {
        assertThat(agent.toolchains().list())
                .noneMatch(StoredToolchain::inUse)
                .extracting(StoredToolchain::version)
                .containsExactlyInAnyOrder("12.1.1", "12.1.1", "6.0.2", "2022.09.30");

        assertThat(agent.toolchains().prune(Duration.ZERO, 0).removed()).hasSameSizeAs(saved);
        assertThat(agent.store.resolve("toolchains")).isEmptyDirectory();
        assertThat(agent.store.resolve("archives")).isEmptyDirectory();
    }
}
