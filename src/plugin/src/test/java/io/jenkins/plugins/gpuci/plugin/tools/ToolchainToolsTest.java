package io.jenkins.plugins.gpuci.plugin.tools;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.FreeStyleProject;
import hudson.model.Result;
import hudson.model.Run;
import hudson.slaves.DumbSlave;
import hudson.tasks.Shell;
import hudson.tools.InstallSourceProperty;
import hudson.tools.ToolLocationNodeProperty;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.installations.CudaInstallation;
import io.jenkins.plugins.gpuci.plugin.tools.installations.OpenClInstallation;
import io.jenkins.plugins.gpuci.plugin.tools.installations.RocmInstallation;
import io.jenkins.plugins.gpuci.plugin.tools.installations.ToolchainBuildWrapper;
import io.jenkins.plugins.gpuci.plugin.tools.installations.ToolchainInstaller;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import java.io.IOException;
import java.util.List;
import jenkins.model.Jenkins;
import org.htmlunit.html.HtmlFormUtil;
import org.htmlunit.html.HtmlInput;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvnet.hudson.test.JenkinsRule;

class ToolchainToolsTest {
    static final String DECLARATIVE =
            """
            pipeline {
                agent { label '%s' }
                tools { %s }
                stages {
                    stage('One') { steps { %s } }
                    stage('Two') { steps { echo 'again' } }
                }
            }""";
    static final String USE_ALL = "nvcc && hipcc && test -f \"$GPU_CI_OPENCL_LIBRARY\""
            + " && test \"${LD_LIBRARY_PATH%%:*} ${LIBRARY_PATH%%:*}\" = \"$OpenCL_ROOT/lib $OpenCL_ROOT/lib\"";

    @RegisterExtension
    static final Controller controller = new Controller();

    static final Vendors vendors = new Vendors();
    static DumbSlave agent;
    static JenkinsRule j;

    @BeforeAll
    static void defineTheTools() throws Exception {
        j = controller.rule();
        vendors.configure();
        agent = controller.agent(
                "box", controller.newMachine().program("gcc-9", "echo 9.5.0").program("g++-9", "echo 9.5.0"), 1);
        var withCublas = new ToolchainInstaller(null, "12");
        withCublas.setComponents("cublas");
        withCublas.setArchitectures("80");
        var withGcc = new ToolchainInstaller(null, "12");
        withGcc.setHostCompiler("gcc@9");
        cuda().setInstallations(
                        new CudaInstallation("cuda-12", "", installedBy(withCublas)),
                        new CudaInstallation("older-gcc", "", installedBy(withGcc)),
                        new CudaInstallation("elsewhere", "", installedBy(new ToolchainInstaller("other", "12"))),
                        new CudaInstallation("wrong", controller.newFolder().toString(), List.of()));
        ExtensionList.lookupSingleton(RocmInstallation.DescriptorImpl.class)
                .setInstallations(
                        new RocmInstallation("rocm-6", "", installedBy(new ToolchainInstaller(null, "6.0.2"))));
        ExtensionList.lookupSingleton(OpenClInstallation.DescriptorImpl.class)
                .setInstallations(new OpenClInstallation(
                        "khronos", "", installedBy(new ToolchainInstaller(null, "v2022.09.30"))));
    }

    @AfterEach
    void nothingStaysHeld() throws Exception {
        await("no toolchain is held", () -> AgentStore.list(agent).stream().noneMatch(StoredToolchain::inUse));
    }

    @AfterAll
    static void stopTheMirror() {
        vendors.close();
    }

    static CudaInstallation.DescriptorImpl cuda() {
        return ExtensionList.lookupSingleton(CudaInstallation.DescriptorImpl.class);
    }

    static List<InstallSourceProperty> installedBy(ToolchainInstaller installer) throws IOException {
        return List.of(new InstallSourceProperty(List.of(installer)));
    }

    static void assertUsedAll(Run<?, ?> run) throws IOException {
        assertThat(JenkinsRule.getLog(run))
                .containsOnlyOnce("Using CUDA 12.1.1 from vendor")
                .containsOnlyOnce("Using ROCm 6.0.2 from vendor")
                .containsOnlyOnce("Using OpenCL 2022.09.30 from vendor");
        assertThat(run.getAction(BuildUsage.class).getToolchains())
                .map(used -> used.kind + " " + used.source)
                .containsExactlyInAnyOrder("cuda vendor", "rocm vendor", "opencl vendor");
    }

    @Test
    void allThreeWorkInDeclarativeAndAreQuietAndOfflineTheSecondTime() throws Exception {
        String steps = "sh '" + USE_ALL + " && test -f \"$CUDA_PATH/include/cublas.h\"'";
        assertUsedAll(controller.build(
                Result.SUCCESS,
                DECLARATIVE.formatted("box", "cuda 'cuda-12'; rocm 'rocm-6'; opencl 'khronos'", steps)));

        vendors.server.requests().clear();
        var second = controller.build(
                Result.SUCCESS, DECLARATIVE.formatted("box", "opencl 'khronos'; rocm 'rocm-6'; cuda 'cuda-12'", steps));
        assertUsedAll(second);
        assertThat(JenkinsRule.getLog(second)).doesNotContain("Installing", "Downloading", "Passing over");
        assertThat(vendors.server.requests()).isEmpty();
    }

    @Test
    void anInstallersHostCompilerReachesTheBuild() throws Exception {
        var run = controller.build(
                Result.SUCCESS, DECLARATIVE.formatted("box", "cuda 'older-gcc'", "sh 'test \"$($CXX)\" = 9.5.0'"));
        assertThat(JenkinsRule.getLog(run)).containsOnlyOnce("Using GCC 9.5.0 from system");
    }

    @Test
    void aToolIsHeldWhileItsBuildRuns() throws Exception {
        var run = controller.start("node('box') { sh \"'${tool 'cuda-12'}/bin/nvcc'\"; semaphore 'tool' }");
        SemaphoreStep.waitForStart("tool/1", run);
        assertThat(AgentStore.list(agent))
                .filteredOn(StoredToolchain::inUse)
                .map(StoredToolchain::version)
                .containsExactly("12.1.1");
        SemaphoreStep.success("tool/1", null);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
    }

    @Test
    void aNodesToolLocationWinsOverTheInstaller() throws Exception {
        var machine = controller.newMachine();
        machine.file("/own cuda/version.json", "{\"cuda\": {\"version\": \"12.4.1\"}}");
        machine.file("/own cuda/bin/nvcc", "");
        var located = controller.agent("located", machine, 1);
        located.getNodeProperties()
                .add(new ToolLocationNodeProperty(
                        new ToolLocationNodeProperty.ToolLocation(cuda(), "cuda-12", "${GPU_CI_SYSROOT}/own cuda")));

        var run = controller.build(
                Result.SUCCESS, DECLARATIVE.formatted("located", "cuda 'cuda-12'", "sh 'echo \"first=${PATH%%:*}\"'"));

        assertThat(JenkinsRule.getLog(run))
                .contains("Using CUDA 12.4.1 from system", "first=" + machine.sysroot() + "/own cuda/bin");
        assertThat(AgentStore.list(located)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"elsewhere, The CUDA tool 'elsewhere' has no folder on box", "wrong, holds no CUDA toolchain"})
    void aToolThatIsNotThereFailsWithOneLine(String name, String cause) throws Exception {
        var run = controller.build(Result.FAILURE, DECLARATIVE.formatted("box", "cuda '" + name + "'", "echo 'x'"));
        assertThat(JenkinsRule.getLog(run)).contains(cause).doesNotContain("\tat ");
    }

    @Test
    void aFreestyleJobChoosesItsTools() throws Exception {
        var wrapper = new ToolchainBuildWrapper();
        wrapper.setCuda("cuda-12");
        wrapper.setRocm("rocm-6");
        wrapper.setOpencl("khronos");
        FreeStyleProject job = j.createFreeStyleProject();
        job.setAssignedNode(agent);
        job.getBuildWrappersList().add(wrapper);
        job.getBuildersList().add(new Shell(USE_ALL));
        j.configRoundtrip(job);
        var saved = job.getBuildWrappersList().get(ToolchainBuildWrapper.class);
        j.assertEqualDataBoundBeans(wrapper, saved);

        assertUsedAll(j.buildAndAssertSuccess(job));

        saved.setRocm("renamed");
        j.assertLogContains(
                "ERROR: There is no ROCm tool named 'renamed'", j.buildAndAssertStatus(Result.FAILURE, job));
    }

    @Test
    void survivesTheToolsPageAndAReload() throws Exception {
        var before = cuda().getInstallations();
        j.submit(j.createWebClient().goTo("configureTools").getFormByName("config"));
        cuda().load();

        var after = cuda().getInstallations();
        assertThat(after).hasSameSizeAs(before);
        for (int i = 0; i < 3; i++) {
            assertThat(after[i]).isNotSameAs(before[i]);
            j.assertEqualDataBoundBeans(
                    before[i]
                            .getProperties()
                            .get(InstallSourceProperty.class)
                            .installers
                            .get(0),
                    after[i].getProperties()
                            .get(InstallSourceProperty.class)
                            .installers
                            .get(0));
        }
    }

    @Test
    void aJobKeepsItsChoiceOfAToolThatWasRenamed() throws Exception {
        var wrapper = new ToolchainBuildWrapper();
        wrapper.setCuda("old-name");
        FreeStyleProject job = j.createFreeStyleProject();
        job.getBuildWrappersList().add(wrapper);
        var browser = j.createWebClient();
        var page = browser.getPage(job, "configure");
        browser.waitForBackgroundJavaScript(10_000);
        assertThat(page.querySelectorAll(".validation-error-area .warning"))
                .anyMatch(warning -> warning.getTextContent().startsWith("There is no CUDA tool named 'old-name'"));
        j.submit(page.getFormByName("config"));
        j.assertEqualDataBoundBeans(wrapper, job.getBuildWrappersList().get(ToolchainBuildWrapper.class));
    }

    @Test
    void aToolWithNoNameIsRefusedAndOneThatWasSavedGetsAName() throws Exception {
        var before = cuda().getInstallations();
        var browser = j.createWebClient().withThrowExceptionOnFailingStatusCode(false);
        var form = browser.goTo("configureTools").getFormByName("config");
        form.<HtmlInput>querySelector("input[value='cuda-12']").setValue(" ");
        assertThat(HtmlFormUtil.submit(form, form.getButtonByName("Submit"))
                        .getWebResponse()
                        .getContentAsString())
                .contains("tool has no name")
                .doesNotContain("IllegalArgumentException");
        assertThat(cuda().getInstallations()).containsExactly(before);

        String saved = Jenkins.XSTREAM2.toXML(before[0]).replace("<name>cuda-12</name>", "");
        var loaded = (CudaInstallation) Jenkins.XSTREAM2.fromXML(saved);
        assertThat(loaded.getName()).isEqualTo("unnamed");
        assertThat(loaded.getProperties().get(InstallSourceProperty.class).installers)
                .hasSize(1);
    }
}
