package io.jenkins.plugins.gpuci.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import hudson.FilePath;
import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.Result;
import hudson.model.StringParameterValue;
import hudson.triggers.SCMTrigger.SCMTriggerCause;
import hudson.triggers.TimerTrigger.TimerTriggerCause;
import io.fabric8.kubernetes.api.model.Pod;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeCardProcesses;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import io.jenkins.plugins.gpuci.fixtures.Manual.Block;
import io.jenkins.plugins.gpuci.fixtures.ReadersSite;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.SaxpyExample;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.csanchez.jenkins.plugins.kubernetes.PodTemplateUtils;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.jvnet.hudson.test.JenkinsRule;
import org.yaml.snakeyaml.Yaml;

/** The manual's Jenkinsfiles and YAML, on real Jenkins. */
class ManualExamplesTest {
    private static final Pattern ASKS_FOR_THE_EVENT =
            Pattern.compile("CHANGE_|BRANCH_NAME|buildEvent|acceptEvent|getBuildCauses|when \\{");

    @RegisterExtension
    static final Controller controller = new Controller();

    @AutoClose
    static final ReadersSite site = new ReadersSite();

    /** With the variables that a multibranch project sets. */
    private enum Trigger {
        PUSH(new SCMTriggerCause(""), Map.of("BRANCH_NAME", "main")),
        TIMER(new TimerTriggerCause(), Map.of("BRANCH_NAME", "main")),
        PULL_REQUEST(new SCMTriggerCause(""), Map.of("BRANCH_NAME", "PR-1", "CHANGE_ID", "1", "CHANGE_TARGET", "main"));

        private final Cause cause;
        private final Map<String, String> variables;

        Trigger(Cause cause, Map<String, String> variables) {
            this.cause = cause;
            this.variables = variables;
        }
    }

    /** The builds run side by side. */
    @TestFactory
    @Tag("toolchains")
    List<DynamicTest> aJenkinsfilePasses() throws Exception {
        setUpTheFleet();
        List<DynamicTest> tests = new ArrayList<>();
        for (Block example : Manual.blocks("groovy").toList()) {
            boolean branches = ASKS_FOR_THE_EVENT.matcher(example.text()).find();
            for (Trigger trigger : branches ? List.of(Trigger.values()) : List.of(Trigger.PUSH)) {
                WorkflowRun run = start(example, trigger);
                String name = example + " on " + trigger;
                tests.add(dynamicTest(name, () -> assertPasses(name, run)));
            }
        }
        return tests;
    }

    private static void setUpTheFleet() throws Exception {
        ConfigurationAsCode.get()
                .configure(Checkout.root().resolve("jenkinsfiles/jenkins.yaml").toString());
        controller.removeAgents();
        ToolchainConfiguration.get().setSources(List.of("vendor"));
        ToolchainConfiguration.get()
                .setMirrors(site.mirrors().entrySet().stream()
                        .map(mirror -> new ToolchainMirror(mirror.getKey(), mirror.getValue()))
                        .toList());
        var nvidia = controller
                .newMachine()
                .nvidia(FakeGpuMachine.H100, 4)
                .nvidia(FakeGpuMachine.A100, 2)
                .file("/etc/OpenCL/vendors/nvidia.icd", "libnvidia-opencl.so.1");
        // Two labels are the names of the manual's clusters. ClusterContract has real ones.
        connect("gpu-1", "company", nvidia, 4);
        connect("gpu-2", "", controller.newMachine().amd(FakeGpuMachine.MI210, 2), 2);
        connect("cpu-1", "cpu-pool lab", controller.newMachine(), 2);
    }

    private static void connect(String name, String labels, FakeGpuMachine machine, int executors) throws Exception {
        var agent = controller.agent(name, ReadersSite.equip(machine), executors);
        agent.setLabelString(labels);
        controller.jenkins().updateNode(agent);
    }

    private static WorkflowRun start(Block example, Trigger trigger) throws Exception {
        List<ParameterValue> variables = new ArrayList<>();
        trigger.variables.forEach((name, value) -> variables.add(new StringParameterValue(name, value)));
        return controller
                .commit(controller.pipeline(""), example.text(), copyOf(ReadersSite.PROJECT))
                .scheduleBuild2(
                        0, new CauseAction(trigger.cause), new ParametersAction(variables, trigger.variables.keySet()))
                .waitForStart();
    }

    private static void assertPasses(String name, WorkflowRun run) throws Exception {
        // It may wait behind the others for as long as they keep ending.
        while (run.isLogUpdated()) {
            long before = unfinished();
            Controller.await(
                    name + " ends, after\n" + JenkinsRule.getLog(run),
                    () -> !run.isLogUpdated() || unfinished() < before);
        }
        String log = JenkinsRule.getLog(run);
        String story = name + "\n" + log;
        assertThat(run.getResult()).as(story).isEqualTo(Result.SUCCESS);
        assertThat(log)
                .as("%s has a cell that is allowed to fail, and does", name)
                .doesNotContain(" failed in the ");
        BuildUsage used = BuildUsage.of(run);
        assertThat(used.getCards().size() + used.getToolchains().size())
                .as("the cards and toolchains of %s", story)
                .isPositive();
    }

    private static long unfinished() {
        return controller.jenkins().getItems(WorkflowJob.class).stream()
                .filter(WorkflowJob::isLogUpdated)
                .count();
    }

    /** With a real nvcc. No kernel can run on a simulated card, so the kernels' test only opens it. */
    @Test
    void gettingStartedQuotesTheLogsOfItsTwoBuilds() throws Exception {
        Path page = Manual.page("docs/getting-started.md");
        String jenkinsfile = Manual.blocks("groovy")
                .filter(block -> block.page().equals(page))
                .findFirst()
                .orElseThrow()
                .text();
        Path project = copyOf(Checkout.root().resolve("examples/saxpy"));
        Files.writeString(
                project.resolve("test/kernel_test.cpp"),
                "#include <cstdlib>\nint main() { return std::system(\"open-card\") != 0; }");
        var machine = controller.newMachine().nvidia(FakeGpuMachine.H100, 1);
        new FakeCardProcesses(machine);
        controller.agent("first", machine, 2);
        WorkflowJob job = controller.pipeline("");
        try (var example = new SaxpyExample(controller.newFolder())) {
            ToolchainConfiguration.get().setMirrors(List.of(new ToolchainMirror("cuda", example.mirrorUrl())));

            var green = controller.rule().buildAndAssertSuccess(controller.commit(job, jenkinsfile, project));
            Path kernel = project.resolve("src/saxpy_cuda.cu");
            Files.writeString(kernel, Files.readString(kernel).replace("y[i] += a * x[i]", "y[i] += b * x[i]"));
            var broken = controller
                    .rule()
                    .buildAndAssertStatus(Result.FAILURE, controller.commit(job, jenkinsfile, project));

            String logs = JenkinsRule.getLog(green) + JenkinsRule.getLog(broken);
            assertThat(Manual.blocks("text")
                            .filter(block -> block.page().equals(page))
                            .flatMap(block -> block.text().lines()))
                    .isNotEmpty()
                    .allSatisfy(line ->
                            assertThat(logs).containsPattern(Pattern.quote(line).replace("…", "\\E.*\\Q")));
        }
    }

    private static Path copyOf(Path project) throws Exception {
        Path copy = controller.newFolder();
        new FilePath(project.toFile()).copyRecursiveTo(new FilePath(copy.toFile()));
        return copy;
    }

    static Stream<Block> configurations() throws IOException {
        return Manual.blocks("yaml");
    }

    @ParameterizedTest
    @MethodSource("configurations")
    void aConfigurationChangesTheSettings(Block example) throws Exception {
        String before = settings();
        Path file = Files.writeString(controller.newFolder().resolve("jenkins.yaml"), example.text());

        ConfigurationAsCode.get().configure(file.toString());

        assertThat(settings()).as("%s", example).isNotEqualTo(before);
    }

    private static String settings() throws Exception {
        var exported = new ByteArrayOutputStream();
        ConfigurationAsCode.get().export(exported);
        return exported.toString(StandardCharsets.UTF_8);
    }

    static Stream<Block> pods() throws IOException {
        return Manual.blocks("yaml pod");
    }

    /** Fields that Kubernetes does not know are kept as additional properties. */
    @ParameterizedTest
    @MethodSource("pods")
    void theKubernetesPluginReadsAPod(Block example) {
        Pod pod = PodTemplateUtils.parseFromYaml(example.text());

        assertThat(pod.getSpec().getContainers()).isNotEmpty();
        assertThat(pod.toString()).doesNotContainPattern("additionalProperties=\\{[^}]");
    }

    static Stream<Block> workflows() throws IOException {
        return Manual.blocks("yaml github");
    }

    @ParameterizedTest
    @MethodSource("workflows")
    void aGitHubWorkflowHasJobs(Block example) {
        assertThat(new Yaml().<Map<Object, Object>>load(example.text())).containsKey("jobs");
    }
}
