package io.jenkins.plugins.gpuci.plugin.lease;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkinsci.plugins.scriptsecurity.scripts.ScriptApproval;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.flow.FlowDurabilityHint;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.job.properties.DurabilityHintJobProperty;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Branches that each hold one of 8 cards, or of 8 lockable resources, for half a second. */
@Tag("benchmark")
public class HandOverBenchmarkTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final String LOCK = "lock(label: 'cards', quantity: 1, resource: null, variable: 'GPU_CI_DEVICES') { %s }";
    static final String GPU_NODE = "gpuNode(label: 'agent') { hold() }";
    static final String WITH_GPU = "node('agent') { withGpu { hold() } }";

    static final Map<String, Long> freedAt = new ConcurrentHashMap<>();
    static final List<Double> gapMillis = new CopyOnWriteArrayList<>();

    public static void enter(String resource) {
        Optional.ofNullable(freedAt.remove(resource))
                .ifPresent(freed -> gapMillis.add((System.nanoTime() - freed) / 1e6));
    }

    public static void leave(String resource) {
        freedAt.put(resource, System.nanoTime());
    }

    @BeforeAll
    static void eightOfEach() throws Exception {
        controller.agent("agent", controller.newMachine().nvidia(FakeGpuMachine.A100, 8), 16);
        IntStream.range(0, 8).forEach(i -> LockableResourcesManager.get().createResourceWithLabel("card" + i, "cards"));
        seconds(FlowDurabilityHint.PERFORMANCE_OPTIMIZED, 24, GPU_NODE);
        seconds(FlowDurabilityHint.PERFORMANCE_OPTIMIZED, 24, LOCK.formatted("node('agent') { hold() }"));
    }

    /** From one holder's last statement to the next one's first. */
    @Test
    void handOver() throws Exception {
        seconds(FlowDurabilityHint.MAX_SURVIVABILITY, 48, GPU_NODE);
        assertThat(gapMillis).hasSize(40);
        System.out.printf("Hand-over: %.0f ms%n", median(gapMillis));
    }

    @Test
    void totalTimeAtTheDefaultDurability() throws Exception {
        compare(GPU_NODE, LOCK.formatted("node('agent') { hold() }"));
        compare(WITH_GPU, "node('agent') { " + LOCK.formatted("hold()") + " }");
    }

    /** The least that {@code gpuNode} could take, since it is a {@code node} step too. */
    @Test
    void eightExecutorsAndNoLease() throws Exception {
        controller.agent("eight", controller.newMachine(), 8);
        seconds(FlowDurabilityHint.PERFORMANCE_OPTIMIZED, 24, "node('eight') { hold() }");
        compare("node('eight') { hold() }", LOCK.formatted("node('agent') { hold() }"));
    }

    @Test
    void aSmallJobBehindAHundredBranches() throws Exception {
        var busy = start(FlowDurabilityHint.PERFORMANCE_OPTIMIZED, 100, "gpuNode(label: 'agent') { sleep 2 }");
        Controller.await(
                "the line is long",
                () -> Cards.leases().size() == 8 && Leases.view().requests().size() > 80);
        var holds = new ArrayList<Double>();
        for (int round = 0; round < 5; round++) {
            var small = controller.build(
                    Result.SUCCESS,
                    """
                    long asked = System.currentTimeMillis()
                    gpuNode(label: 'agent') { currentBuild.description = "${System.currentTimeMillis() - asked}" }""");
            holds.add(Long.parseLong(small.getDescription()) / 2000.0);
        }
        assertThat(Leases.view().requests()).isNotEmpty();
        System.out.printf("Behind 100 branches, a one-card job waits %s holds%n", holds);
        controller.rule().waitForCompletion(busy);
    }

    static void compare(String ours, String theirs) throws Exception {
        var ratios = new ArrayList<Double>();
        for (int round = 0; round < 5; round++) {
            double own = seconds(FlowDurabilityHint.MAX_SURVIVABILITY, 48, ours);
            double other = seconds(FlowDurabilityHint.MAX_SURVIVABILITY, 48, theirs);
            ratios.add(own / other);
            System.out.printf("Round: %.1f s beside %.1f s%n", own, other);
        }
        System.out.printf(
                "%s takes %.2f (%.2f to %.2f) of %s%n",
                ours, median(ratios), Collections.min(ratios), Collections.max(ratios), theirs);
    }

    static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    static double seconds(FlowDurabilityHint durability, int branches, String branch) throws Exception {
        freedAt.clear();
        gapMillis.clear();
        var run = controller.rule().waitForCompletion(start(durability, branches, branch));
        return controller.rule().assertBuildStatusSuccess(run).getDuration() / 1000.0;
    }

    static WorkflowRun start(FlowDurabilityHint durability, int branches, String branch) throws Exception {
        var job = controller.pipeline("");
        job.addProperty(new DurabilityHintJobProperty(durability));
        job.setDefinition(new CpsFlowDefinition(
                """
                import %s as Clock
                def hold() {
                    String resource = env.GPU_CI_DEVICES ?: env.EXECUTOR_NUMBER
                    Clock.enter(resource)
                    sleep time: 500, unit: 'MILLISECONDS'
                    Clock.leave(resource)
                }
                def branches = [:]
                for (int i = 0; i < %d; i++) { branches["b$i"] = { %s } }
                parallel branches"""
                        .formatted(HandOverBenchmarkTest.class.getName(), branches, branch),
                false));
        ScriptApproval.get().preapproveAll();
        return job.scheduleBuild2(0).waitForStart();
    }
}
