package io.jenkins.plugins.gpuci.plugin.lease;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI210;
import static io.jenkins.plugins.gpuci.plugin.support.Cards.awaitQueued;
import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.EnvVars;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.FreeStyleProject;
import hudson.model.Items;
import hudson.model.Node;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.slaves.Cloud;
import hudson.slaves.DumbSlave;
import hudson.slaves.NodeProvisioner;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.plugin.fleet.GpuNodeProperty;
import io.jenkins.plugins.gpuci.plugin.pages.FleetPage;
import io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** Leases and waits, while jobs, nodes and settings change around them. */
class LeaseLifetimeTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static JenkinsRule j;
    static DumbSlave three;
    static DumbSlave one;

    @BeforeAll
    static void connect() throws Exception {
        j = controller.rule();
        three = controller.agent("three", controller.newMachine().nvidia(A100, 3), 4);
        one = controller.agent("one", controller.newMachine().amd(MI210, 1), 3);
    }

    @AfterEach
    void nothingIsLeft() throws Exception {
        one.getNodeProperties().remove(GpuNodeProperty.class);
        one.toComputer().connect(false).get();
        Cards.probe(one);
        Cards.awaitNoneHeldOrWanted();
    }

    WorkflowRun hold(String name) throws Exception {
        var run = controller.start("gpuNode('amd') { semaphore '" + name + "' }");
        SemaphoreStep.waitForStart(name + "/1", run);
        return run;
    }

    void finish(String name, WorkflowRun run) throws Exception {
        SemaphoreStep.success(name + "/1", null);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
    }

    FreeStyleProject freestyle(String label) throws Exception {
        var wrapper = new GpuBuildWrapper();
        wrapper.setLabel(label);
        var job = j.createFreeStyleProject();
        job.getBuildWrappersList().add(wrapper);
        return job;
    }

    @Test
    void aMovedJobKeepsItsCardAndARenamedOneItsName() throws Exception {
        // A semaphore finds its build by the job's name.
        Path go = controller.newFolder().resolve("go");
        var holder = controller.start("gpuNode('amd') { sh 'until [ -e " + go + " ]; do sleep 0.1; done'; sh 'true' }");
        j.waitForMessage("+ sleep", holder);
        var waiter = freestyle("amd");
        var build = waiter.scheduleBuild2(0);
        awaitQueued("in use");
        Items.move(holder.getParent(), controller.jenkins().createProject(Folder.class, "folder"));
        waiter.renameTo("renamed");
        ExtensionList.lookupSingleton(LeaseSweeper.class).execute(TaskListener.NULL);

        assertThat(Cards.leases()).singleElement().satisfies(lease -> {
            assertThat(lease.owner()).isEqualTo(holder.getExternalizableId()).startsWith("folder/");
            assertThat(Leases.get().handOverOf(lease)).isEmpty();
        });
        assertThat(new FleetPage().getWaiting())
                .extracting(each -> each.build.name)
                .containsExactly("renamed");
        Files.createFile(go);
        j.assertBuildStatusSuccess(j.waitForCompletion(holder));
        j.assertBuildStatusSuccess(build);
    }

    @Test
    void buildsThatNestUnevenlyBothEnd() throws Exception {
        String script = "node('three') { withGpu { semaphore '%s'; withGpu(count: %d) {} } }";
        var a = controller.start(script.formatted("a", 2));
        var b = controller.start(script.formatted("b", 1));
        SemaphoreStep.waitForStart("a/1", a);
        SemaphoreStep.waitForStart("b/1", b);
        SemaphoreStep.success("a/1", null);
        j.waitForMessage("Waiting for 2 cards", a);
        finish("b", b);
        j.assertBuildStatusSuccess(j.waitForCompletion(a));
    }

    @Test
    void aRequestForAnExecutorBeyondAllThatItHoldsFails() throws Exception {
        var run = controller.build(Result.FAILURE, "node('one') { node('one') { node('one') { gpuNode('amd') {} } } }");
        assertThat(JenkinsRule.getLog(run)).contains("one has no executor").doesNotContain("\tat ");
    }

    @Test
    void anotherNodeInsideALeaseHasNoneOfItsVariables() throws Exception {
        var run = controller.build(
                Result.SUCCESS,
                """
                def show(name) { sh "echo $name has \\$(env | grep -cE 'VISIBLE_DEVICES|ORDINAL|GPU_CI_(DEV|ARCH|CONT|LEASES)')" }
                gpuNode('amd') {
                    node('three') { show 'other'; withGpu { sh 'echo "inner has [$HIP_VISIBLE_DEVICES]"' } }
                    node('one') { echo "same has ${env.GPU_CI_ARCHITECTURES}" }
                    withEnv(['NODE_NAME=typed']) { echo "renamed has ${env.GPU_CI_ARCHITECTURES}" }
                }""");
        assertThat(JenkinsRule.getLog(run))
                .contains("other has 0", "inner has []", "same has gfx90a", "renamed has gfx90a");
    }

    @Test
    void aWaitOnAnAgentThatDiesFailsSoThatItCanBeRetried() throws Exception {
        var holder = hold("dies");
        var waiter = controller.start(
                """
                def tries = 0
                retry(count: 2, conditions: [agent()]) { node(tries++ ? 'three' : 'one') { withGpu {} } }""");
        j.waitForMessage("Waiting for 1 card", waiter);
        one.setRetentionStrategy(RetentionStrategy.NOOP);
        one.toComputer().disconnect(null).get();
        j.assertLogContains("Running on three", j.assertBuildStatusSuccess(j.waitForCompletion(waiter)));
        one.toComputer().connect(false).get();
        finish("dies", holder);
    }

    @Test
    void aWaitOnAnAgentWhoseCardsAreSwitchedOffFails() throws Exception {
        var holder = hold("off");
        var waiter = controller.start("node('one') { withGpu {} }");
        j.waitForMessage("Waiting for 1 card", waiter);
        var off = new GpuNodeProperty();
        off.setDisabled(true);
        one.getNodeProperties().add(off);
        j.assertLogContains("switched off", j.assertBuildStatus(Result.FAILURE, j.waitForCompletion(waiter)));
        finish("off", holder);
    }

    @Test
    void editsTakeEffectOnBuildsThatWait() throws Exception {
        var holder = hold("edits");
        var byCard = freestyle("amd");
        var byNode = freestyle(null);
        byNode.setAssignedNode(one);
        var unwrapped = freestyle("amd");
        var builds = Stream.of(byCard, byNode, unwrapped)
                .map(job -> job.scheduleBuild2(0))
                .toList();
        await("all wait", () -> Leases.view().requests().size() == 3);
        byCard.getBuildWrappersList().get(GpuBuildWrapper.class).setLabel("nvidia");
        byNode.setAssignedNode(three);
        unwrapped.getBuildWrappersList().clear();
        for (var build : builds) {
            j.assertBuildStatusSuccess(build);
        }

        var sharer = controller.start("gpuNode('amd') {}");
        awaitQueued("in use");
        var sharing = new GpuNodeProperty();
        sharing.setBuildsPerCard(2);
        one.getNodeProperties().add(sharing);
        j.assertBuildStatusSuccess(j.waitForCompletion(sharer));
        finish("edits", holder);
    }

    @Test
    void aCloudAgentThatShowsNoCardFailsTheBuildThatItCameFor() throws Exception {
        var cloud = new CardlessCloud();
        controller.jenkins().clouds.add(cloud);
        try {
            var run = controller.start("gpuNode('pod') {}");
            await("the build ends", () -> {
                controller.jenkins().getLabel("pod").nodeProvisioner.suggestReviewNow();
                return !run.isLogUpdated();
            });
            j.assertLogContains(
                    "which a cloud started for it, shows no card", j.assertBuildStatus(Result.FAILURE, run));
        } finally {
            controller.jenkins().clouds.remove(cloud);
            controller.jenkins().removeNode(controller.jenkins().getNode("jnlp"));
        }
    }

    @Test
    void eachLeaseIsAnnouncedOnceAtEitherEnd() throws Exception {
        var heard = new CopyOnWriteArrayList<String>();
        var times = new CopyOnWriteArrayList<Instant>(List.of(Instant.now()));
        ExtensionList.lookup(LeaseListener.class).add(0, new LeaseListener() {
            @Override
            public void onBegun(Lease lease, Run<?, ?> run, Instant time) {
                heard.add("begun " + lease.owner());
                times.add(time);
            }

            @Override
            public void onEnded(Lease lease, Instant time, TaskListener log) {
                heard.add("ended " + lease.owner());
                times.add(time);
            }
        });
        String pipeline = controller
                .build(Result.FAILURE, "gpuNode('amd') { error 'no' }")
                .getExternalizableId();
        await("the end is heard", () -> heard.size() == 2);
        String freestyle = j.buildAndAssertSuccess(freestyle("amd")).getExternalizableId();
        await("both are heard", () -> heard.size() == 4);
        assertThat(heard)
                .containsExactly("begun " + pipeline, "ended " + pipeline, "begun " + freestyle, "ended " + freestyle);
        assertThat(times).isSorted();
    }

    public static final class CardlessCloud extends Cloud {
        CardlessCloud() {
            super("cardless");
        }

        @Override
        public boolean canProvision(CloudState state) {
            return state.getLabel() != null && state.getLabel().getName().equals("pod");
        }

        @Override
        public Collection<NodeProvisioner.PlannedNode> provision(CloudState state, int workload) {
            return List.of(new NodeProvisioner.PlannedNode(
                    "jnlp",
                    Computer.threadPoolForRemoting.submit(() -> {
                        var agent = new DumbSlave(
                                "jnlp",
                                controller.newFolder().toString(),
                                j.createComputerLauncher(
                                        new EnvVars(controller.newMachine().environment())));
                        agent.setLabelString("pod");
                        return (Node) agent;
                    }),
                    1));
        }
    }
}
