package io.jenkins.plugins.gpuci.engine.cell.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContainerPlanTest {
    static final String DOCKER = "{\"SecurityOptions\":[\"name=seccomp,profile=builtin\"]}";
    static final String DOCKER_SELINUX = "{\"SecurityOptions\":[\"name=seccomp,profile=builtin\",\"name=selinux\"]}";
    static final Map<String, String> NVIDIA = Map.of("GPU_CI_CONTAINER_FLAGS", "--gpus '\"device=GPU-1,MIG-2\"'");
    static final Map<String, String> AMD = Map.of(
            "GPU_CI_CONTAINER_FLAGS", "--device /dev/kfd --device /dev/dri/renderD130 --group-add 44 --group-add 105");
    static final Map<String, String> CUDA = Map.of(
            "GPU_CI_TOOLCHAINS", "/s/cuda",
            "PATH", "/s/cuda/bin:/s/cuda-old/bin:/agent/bin",
            "LD_LIBRARY_PATH", "/s/cuda/lib64:/ws/lib");

    static String podman(boolean rootless, boolean selinux) {
        return "{\"host\":{\"security\":{\"rootless\":%s,\"selinuxEnabled\":%s}}}".formatted(rootless, selinux);
    }

    static String arguments(String info, Map<String, String> build, String own) throws Exception {
        return ContainerPlan.of(ContainerEngine.describedBy(info), build, "", own)
                .arguments();
    }

    @Test
    void aCellsLauncherIsOnThePathThoughItHasNoToolchain() throws Exception {
        assertThat(arguments(DOCKER, Map.of("PATH", "/ws@tmp/gpu-ci:/agent/bin"), ""))
                .contains("PATH=/ws@tmp/gpu-ci:/usr/local/sbin:");
    }

    @Test
    void namesNvidiasCardsAsEachEngineDoes() throws Exception {
        assertThat(arguments(DOCKER, NVIDIA, "")).isEqualTo("--gpus \"\\\"device=GPU-1,MIG-2\\\"\"");
        assertThat(arguments("Emulate Docker CLI using podman.\n" + podman(false, false), NVIDIA, ""))
                .isEqualTo(
                        "--env NVIDIA_VISIBLE_DEVICES=void --device nvidia.com/gpu=GPU-1 --device nvidia.com/gpu=MIG-2");
    }

    @Test
    void onlyDockerNeedsNvidiasRuntimeOnAJetson() throws Exception {
        var jetson = Map.of("GPU_CI_CONTAINER_FLAGS", "--gpus '\"device=0\"' --runtime nvidia");
        assertThat(arguments(DOCKER, jetson, "")).endsWith("--runtime nvidia");
        assertThat(arguments(podman(false, false), jetson, "")).endsWith("--device nvidia.com/gpu=0");
    }

    @Test
    void rootlessPodmanKeepsTheAgentsUserAndGroups() throws Exception {
        assertThat(arguments(podman(false, false), AMD, "")).endsWith(AMD.get("GPU_CI_CONTAINER_FLAGS"));
        assertThat(arguments(podman(true, false), AMD, "--shm-size 2g"))
                .endsWith("renderD130 --group-add keep-groups --userns keep-id --shm-size 2g");
        assertThat(arguments(podman(true, false), AMD, "--group-add=video")).doesNotContain("keep-groups");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-u root", "-u0:0", "--init --user=0", "'--userns' host"})
    void aUserThatTheJenkinsfileChoseIsLeftAlone(String own) throws Exception {
        assertThat(arguments(podman(true, false), Map.of(), own)).isEqualTo("--env NVIDIA_VISIBLE_DEVICES=void " + own);
    }

    @Test
    void selinuxIsLiftedOnlyWhereItWouldDenyACardOrAMount() throws Exception {
        for (String info : new String[] {DOCKER_SELINUX, podman(true, true)}) {
            assertThat(arguments(info, CUDA, "")).endsWith("--security-opt label=disable");
            assertThat(arguments(info, AMD, "--security-opt seccomp=unconfined"))
                    .contains("label=disable");
            assertThat(arguments(info, Map.of(), "")).doesNotContain("label");
            assertThat(arguments(info, CUDA, "--security-opt label=type:gpu_t")).doesNotContain("disable");
        }
        assertThat(arguments(DOCKER, CUDA, "")).doesNotContain("label");
    }

    @Test
    void toolchainsGoBeforeTheImagesOwnFolders() throws Exception {
        var plan = ContainerPlan.of(
                ContainerEngine.describedBy(DOCKER),
                CUDA,
                "PATH=/image/bin\nLD_LIBRARY_PATH=/image/lib\nCPATH=/i\n",
                "");
        assertThat(plan.arguments()).endsWith("--volume /s/cuda:/s/cuda:ro --env PATH=/s/cuda/bin:/image/bin");
        assertThat(plan.variables()).isEqualTo(Map.of("LD_LIBRARY_PATH", "/s/cuda/lib64:/ws/lib:/image/lib"));
    }

    @Test
    void anEngineThatCannotBeUnderstoodIsNamed() {
        assertThatThrownBy(() -> ContainerEngine.describedBy("Usage: docker")).hasMessageContaining("'docker info'");
    }

    @Test
    void anAgentsCompilerThatNobodyAskedForStaysOutside() throws Exception {
        var build = new HashMap<>(Map.of(
                "GPU_CI_HOST_CXX", "/usr/bin/g++-12",
                "CC", "/usr/bin/gcc-12",
                "CXX", "/usr/bin/g++-12",
                "NVCC_PREPEND_FLAGS", "-ccbin=/usr/bin/g++-12 -lineinfo"));
        var docker = ContainerEngine.describedBy(DOCKER);
        assertThat(ContainerPlan.of(docker, build, "", "").variables()).isEmpty();
        build.put("GPU_CI_UNASKED_CXX", "/usr/bin/g++-12");
        assertThat(ContainerPlan.of(docker, build, "", "").variables())
                .containsAllEntriesOf(Map.of("CC", "", "CXX", "", "NVCC_PREPEND_FLAGS", "-lineinfo"));
    }
}
