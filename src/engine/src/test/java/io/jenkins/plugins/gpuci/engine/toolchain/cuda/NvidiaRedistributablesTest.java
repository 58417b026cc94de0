package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NvidiaRedistributablesTest {
    @RegisterExtension
    final Agent agent = new Agent();

    @Test
    void mergesTheArchivesIntoOneReadOnlyTree() throws Exception {
        agent.nvidia.standIn("12.1.1");
        Toolchain cuda = agent.install("cuda@12.1.1");

        Path home = Path.of(cuda.home());
        assertThat(agent.sh("nvcc --version", cuda)).endsWith("release 12.1.1");
        assertThat(home.resolve("lib64/libcudart.so")).hasContent("12.1.1");
        assertThat(home.resolve("include/cublas.h")).doesNotExist();
        assertThat(home.resolve("LICENSE")).hasContent("nvcc");
        assertThat(Files.getAttribute(home.resolve("bin/nvcc"), "unix:nlink")).isEqualTo(2);
        assertThat(agent.sh("find \"$CUDA_PATH\" ! -type l -perm -u+w", cuda)).isEmpty();
        assertThat(cuda.environment().variables())
                .containsEntry("CUDACXX", home + "/bin/nvcc")
                .containsEntry("CUDAToolkit_ROOT", cuda.home())
                .containsEntry("CUDA_HOME", cuda.home())
                .containsEntry("GPU_CI_CUDA_VERSION", "12.1.1");
        assertThat(cuda.environment().paths().get("LD_LIBRARY_PATH")).noneMatch(folder -> folder.contains("stubs"));
        assertThat(Toolchains.environment(Kind.CUDA, home, Os.LINUX)).isEqualTo(cuda.environment());
    }

    @ParameterizedTest
    @CsvSource({
        "latest, '', 13.0.2",
        "12, '', 12.10.0",
        "12.1, '', 12.1.1",
        "latest, 60, 12.10.0",
        "latest, 'sm_35;80-real', 11.8.0",
        "latest, native, 13.0.2"
    })
    void floatsToTheNewestReleaseThatSuitsTheCards(String version, String cards, String expected) throws Exception {
        for (String release : List.of("11.8.0", "12.1.0", "12.1.1", "12.9.1", "12.10.0", "13.0.2")) {
            for (String component : List.of("cuda_nvcc", "cuda_cudart", "cuda_cccl")) {
                agent.nvidia.publish(release, component, NvidiaLayout.LINUX, new byte[1]);
            }
        }
        assertThat(agent.plan(Agent.forCards("cuda@" + version, cards)).version())
                .isEqualTo(expected);
        assertThat(agent.drainRequests()).containsExactly("cuda/", "cuda/redistrib_" + expected + ".json");
        assertThat(agent.store).doesNotExist();
    }

    @Test
    void saysWhatIsMissing() throws Exception {
        agent.nvidia.standIn("13.0.2");
        agent.assertRefused("cuda@12.7", "no release 12.7, only 13.0.2");
        agent.assertRefused(Agent.request("cuda@13", "cublass"), "no component 'cublass'", "cublas, ");
        agent.assertRefused(Agent.forCards("cuda@13", "60"), "cannot compile for architecture 60");
    }

    @Test
    void addingAComponentFetchesOnlyItAndWhatItNeeds() throws Exception {
        agent.nvidia.standIn("12.1.1");
        Path plain = agent.home("cuda@12.1.1");
        agent.drainRequests();

        Path wider = agent.home("cuda@12.1.1", "cuSPARSE");
        assertThat(agent.drainRequests())
                .containsExactlyInAnyOrder(
                        "cuda/redistrib_12.1.1.json",
                        NvidiaLayout.path("12.1.1", "libcusparse", NvidiaLayout.LINUX),
                        NvidiaLayout.path("12.1.1", "libnvjitlink", NvidiaLayout.LINUX));
        assertThat(Files.isSameFile(plain.resolve("bin/nvcc"), wider.resolve("bin/nvcc")))
                .isTrue();
        assertThat(plain.resolve("include/cusparse.h")).doesNotExist();
        assertThat(agent.home("cuda@12.1.1", "libcusparse")).isEqualTo(wider);
    }

    @Test
    void followsTheRenamingOfCccl() throws Exception {
        for (String component : List.of("cuda_nvcc", "cuda_cudart", "cccl")) {
            agent.nvidia.publish("13.3.0", component, NvidiaLayout.LINUX, new byte[1]);
        }
        assertThat(agent.plan(Agent.request("cuda@13.3.0")).archives())
                .extracting(Archive::name)
                .anyMatch(name -> name.startsWith("cccl-"));
    }

    @Test
    void onWindowsPutsTheMsBuildFilesWhereCmakeLooks() throws Exception {
        agent.nvidia.standIn("12.1.1");
        agent.os = Os.WINDOWS;
        Toolchain cuda = agent.install("cuda@12.1");

        assertThat(Path.of(cuda.home(), "extras/visual_studio_integration/MSBuildExtensions/CUDA 12.1.props"))
                .exists();
        String home = cuda.home().replace('/', '\\');
        assertThat(cuda.environment().applyTo(Map.of("Path", "C:\\Windows")))
                .containsEntry("CUDA_PATH_V12_1", home)
                .containsEntry("CUDACXX", home + "\\bin\\nvcc.exe")
                .containsEntry("Path", home + "\\bin;" + home + "\\bin\\x64;C:\\Windows");
    }

    @Test
    void keepsPlatformsApart() throws Exception {
        agent.nvidia.standIn("12.1.1");
        Toolchain intel = agent.toolchains().install(Agent.request("cuda@12.1.1"), Hold.NONE, Platform.LINUX_X86_64);
        Toolchain arm = agent.toolchains().install(Agent.request("cuda@12.1.1"), Hold.NONE, Platform.LINUX_SBSA);
        assertThat(arm.home()).isNotEqualTo(intel.home());
        assertThat(arm.archives()).allMatch(archive -> archive.url().contains("/linux-sbsa/"));
    }
}
