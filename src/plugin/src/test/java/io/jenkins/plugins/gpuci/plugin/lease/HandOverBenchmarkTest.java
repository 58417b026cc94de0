package io.jenkins.plugins.gpuci.plugin.lease;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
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
import org.jenkinsci.plugins.workflow.job.properties.DurabilityHintJobProperty;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** From one holder's last statement to the next holder's first, with 200 branches on 8 cards or 8 lockable resources. */
@Tag("benchmark")
public class HandOverBenchmarkTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final Map<String, Long> freedAt = new ConcurrentHashMap<>();
    static final List<Long> gaps = new CopyOnWriteArrayList<>();

    public static void enter(String resource) {
        Optional.ofNullable(freedAt.remove(resource)).ifPresent(freed -> gaps.add(System.nanoTime() - freed));
    }

    public static void leave(String resource) {
        freedAt.put(resource, System.nanoTime());
    }

    @BeforeAll
    static void eightOfEach() throws Exception {
        controller.agent("agent", controller.newMachine().nvidia(FakeGpuMachine.A100, 8), 16);
        IntStream.range(0, 8).forEach(i -> LockableResourcesManager.get().createResourceWithLabel("card" + i, "cards"));
    }

    @ParameterizedTest
    @EnumSource(names = {"PERFORMANCE_OPTIMIZED", "MAX_SURVIVABILITY"})
    void handOver(FlowDurabilityHint durability) throws Exception {
        String lock = "lock(label: 'cards', quantity: 1, resource: null, variable: 'GPU_CI_DEVICES') { %s }";
        double withNode = medianMillis(durability, lock.formatted("node('agent') { hold() }"));
        double alone = medianMillis(durability, lock.formatted("hold()"));
        double ours = medianMillis(durability, "gpuNode(label: 'agent') { hold() }");
        System.out.printf(
                "Hand-over, %s: gpuNode %.0f ms; %.2f times lock with node (%.0f ms); %.2f times lock alone (%.0f ms)%n",
                durability, ours, ours / withNode, withNode, ours / alone, alone);
    }

    static double medianMillis(FlowDurabilityHint durability, String branch) throws Exception {
        freedAt.clear();
        gaps.clear();
        var job = controller.pipeline("");
        job.addProperty(new DurabilityHintJobProperty(durability));
        job.setDefinition(new CpsFlowDefinition(
                """
                import %s as Clock
                def hold() {
                    String resource = env.GPU_CI_DEVICES
                    Clock.enter(resource)
                    sleep time: 500, unit: 'MILLISECONDS'
                    Clock.leave(resource)
                }
                def branches = [:]
                for (int i = 0; i < 200; i++) { branches["b$i"] = { %s } }
                parallel branches"""
                        .formatted(HandOverBenchmarkTest.class.getName(), branch),
                false));
        ScriptApproval.get().preapproveAll();
        controller.rule().buildAndAssertSuccess(job);
        assertThat(gaps).hasSize(192);
        return gaps.stream().sorted().toList().get(gaps.size() / 2) / 1e6;
    }
}
