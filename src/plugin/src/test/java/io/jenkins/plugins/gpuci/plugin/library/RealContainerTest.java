package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.plugins.credentials.CredentialsScope;
import com.cloudbees.plugins.credentials.SystemCredentialsProvider;
import com.cloudbees.plugins.credentials.impl.UsernamePasswordCredentialsImpl;
import hudson.ExtensionList;
import hudson.model.Result;
import hudson.tools.InstallSourceProperty;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.RootlessPodman;
import io.jenkins.plugins.gpuci.plugin.support.SaxpyExample;
import io.jenkins.plugins.gpuci.plugin.tools.installations.CudaInstallation;
import io.jenkins.plugins.gpuci.plugin.tools.installations.ToolchainInstaller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** Real Docker Pipeline, rootless Podman and nvcc. The cards are simulated. */
@Tag("toolchains")
@Timeout(240)
class RealContainerTest {
    static final String IMAGE = "localhost/busybox";
    static final String WITH_GCC = "-v /usr/bin:/usr/bin:ro -v /usr/lib:/usr/lib:ro -v /usr/lib64:/usr/lib64:ro"
            + " -v /usr/include:/usr/include:ro";
    static final String SHOW_DEVICES = "sh 'set +x; echo \"devices: [$(find /dev -name kfd -o -name \"renderD*\""
            + " -o -name \"nvidia*\" | sort | xargs)]\"'";

    @RegisterExtension
    static final Controller controller = new Controller();

    static final LoopbackMirror registry = new LoopbackMirror();
    static SaxpyExample cuda;
    static RootlessPodman podman;

    @BeforeAll
    static void connectTheAgent() throws Exception {
        cuda = new SaxpyExample(controller.newFolder());
        ToolchainConfiguration.get().setMirrors(List.of(new ToolchainMirror("cuda", cuda.mirrorUrl())));
        podman = new RootlessPodman(controller, "box", registry);
        podman.importImage(IMAGE);
    }

    @AfterAll
    static void removeIt() throws Exception {
        controller.removeAgents();
        cuda.close();
        registry.close();
        podman.remove();
    }

    static String build(Result expected, String script) throws Exception {
        return JenkinsRule.getLog(controller.build(
                expected,
                "@Library('gpu-ci') _\n"
                        + script.replace("IMAGE", "'" + IMAGE + "'").replace("SHOW_DEVICES", SHOW_DEVICES)));
    }

    @Test
    void compilesWithTheMountedToolchainAndSeesOnlyTheLeasedCards() throws Exception {
        String log = build(
                Result.SUCCESS,
                """
                gpuNode(label: 'nvidia', count: 2) { withCuda('latest') {
                    writeFile file: 'kernel.cu', text: '__global__ void twice(int* n) { *n *= 2; } int main() {}'
                    inGpuContainer(IMAGE, '%s') {
                        sh 'test "$(command -v nvcc)" = "$CUDACXX"; nvcc -arch sm_80 -o kernel kernel.cu; ./kernel'
                        sh 'if chmod u+w "$CUDA_PATH"; then exit 1; fi'
                        SHOW_DEVICES
                    }
                    sh 'test -O kernel && grep -q twice kernel'
                } }"""
                        .formatted(WITH_GCC));
        assertThat(log).contains("devices: [/dev/nvidia0 /dev/nvidia1]", "Read-only file system");
    }

    /** A user may not set limits on every machine, so the container gets a file in the place of its control group's. */
    @Test
    void aBuildIsSizedByItsContainersLimits() throws Exception {
        String log = build(
                Result.SUCCESS,
                """
                node {
                    writeFile file: 'limits/memory.max', text: '3000000000'
                    inGpuContainer(IMAGE, "-v '${pwd()}/limits:/sys/fs/cgroup:ro'") {
                        assert new gpuci.Engine().ask('PrepareHook').GPU_CI_JOBS == '1'
                    }
                }""");
        assertThat(log).contains("and 3.0 GB of memory");
    }

    @Test
    void aBuildPresetExtendsTheContainersOwnPath() throws Exception {
        String log = build(
                Result.SUCCESS,
                """
                node('box') {
                    writeFile file: 'CMakeLists.txt', text: '''cmake_minimum_required(VERSION 3.21)
                        project(shown NONE)
                        add_custom_target(show ALL COMMAND sh -c "echo Built with $PATH." VERBATIM)'''
                    writeFile file: 'CMakePresets.json', text: '''{"version": 3,
                        "configurePresets": [{"name": "ci", "binaryDir": "out"}],
                        "buildPresets": [{"name": "ci", "configurePreset": "ci", "environment": {"PATH": "/own:$penv{PATH}"}}]}'''
                    inGpuContainer(IMAGE, '%s -v /usr/share:/usr/share:ro') { cmakeProject(preset: 'ci', ccache: false) }
                }"""
                        .formatted(WITH_GCC));
        assertThat(log).contains("Built with /own:/usr/bin:/image/bin.");
    }

    @Test
    void seesOneAmdCardOfThreeAndNoneOutsideALease() throws Exception {
        String log = build(
                Result.SUCCESS,
                """
                gpuNode(label: 'amd', count: 2) { withGpu(label: 'amd') {
                    inGpuContainer(IMAGE) { SHOW_DEVICES; sh 'test "$ROCR_VISIBLE_DEVICES" = 0' }
                } }
                node('box') { inGpuContainer(IMAGE) { SHOW_DEVICES } }""");
        assertThat(log).contains("devices: [/dev/dri/renderD130 /dev/kfd]", "devices: []");
    }

    @Test
    void pullsFromTheEnclosingRegistryWithItsLogin() throws Exception {
        podman.publish(IMAGE, "team/builder");
        registry.requireLogin("ci", "s3cr3t");
        SystemCredentialsProvider.getInstance()
                .getCredentials()
                .add(new UsernamePasswordCredentialsImpl(CredentialsScope.GLOBAL, "registry", null, "ci", "s3cr3t"));
        build(
                Result.SUCCESS,
                """
                node('box') { docker.withRegistry('%s', 'registry') {
                    withCuda('latest') {
                        inGpuContainer('team/builder') { sh 'test "$PATH" = "$CUDA_PATH/bin:/usr/bin:/image/bin"' }
                    }
                } }"""
                        .formatted(registry.url("")));
        assertThat(registry.requests()).anyMatch(request -> request.path().equals("v2/team/builder/manifests/latest"));
    }

    @Test
    void aToolchainStepInsideAContainerWorksIfTheStoreIsMountedAndOtherwiseSaysWhatToDo() throws Exception {
        String pipeline =
                """
                pipeline {
                    agent { docker { label 'box'; image IMAGE; args '--userns keep-id %s' } }
                    stages { stage('Build') { steps { withCuda('latest') {
                        sh 'test "$PATH" = "$CUDA_PATH/bin:/usr/bin:/image/bin"; test -x "$CUDACXX"'
                    } } } }
                }""";
        assertThat(build(Result.FAILURE, pipeline.formatted("")))
                .contains("runs in a container that has no", "inGpuContainer('IMAGE')")
                .doesNotContain("Using CUDA");

        String store = controller.jenkins().getNode("box").getRootPath() + "/tools/gpu-ci";
        build(Result.SUCCESS, pipeline.formatted("-v \"%1$s:%1$s:ro\"".formatted(store)));
    }

    @Test
    void aToolThatAContainersCommandsWouldNotFindIsRefused() throws Exception {
        var installer = new InstallSourceProperty(List.of(new ToolchainInstaller(null, "latest")));
        ExtensionList.lookupSingleton(CudaInstallation.DescriptorImpl.class)
                .setInstallations(new CudaInstallation("newest", "", List.of(installer)));
        String pipeline =
                """
                pipeline {
                    agent { docker { label 'box'; image IMAGE; args '--userns keep-id %s' } }
                    tools { cuda 'newest' }
                    stages { stage('Build') { steps { sh 'true' } } }
                }""";
        assertThat(build(Result.FAILURE, pipeline.formatted(""))).contains("runs in a container that has no");

        String store = controller.jenkins().getNode("box").getRootPath() + "/tools/gpu-ci";
        assertThat(build(Result.FAILURE, pipeline.formatted("-v \"%1$s:%1$s:ro\"".formatted(store))))
                .contains("keeps its own PATH", "withCuda");

        build(
                Result.SUCCESS,
                """
                pipeline {
                    agent { label 'box' }
                    tools { cuda 'newest' }
                    stages { stage('Build') { steps {
                        inGpuContainer(IMAGE) { sh 'test "$(command -v nvcc)" = "$CUDACXX"' }
                    } } }
                }""");
    }
}
