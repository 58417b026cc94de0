package io.jenkins.plugins.gpuci.plugin.lease;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.Slave;
import hudson.model.TaskListener;
import hudson.slaves.JNLPLauncher;
import hudson.slaves.SlaveComputer;
import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.lease.Enclosure;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.engine.lease.NodeMemory;
import io.jenkins.plugins.gpuci.plugin.fleet.ProbeResults;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One pass of the queue with 500 branches of 50 projects waiting. The 200 nodes are online in name only: nothing is run on them. */
@Tag("benchmark")
class QueuePassBenchmarkTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void onePass() throws Exception {
        double noExecutors = medianMillis(waitingFor("node('absent')"));

        var machines = new ArrayList<Node>();
        for (int i = 0; i < 200; i++) {
            machines.add(new NominalAgent("node-" + i));
        }
        controller.jenkins().setNodes(machines);
        double idleExecutors = medianMillis(waitingFor("node('absent')"));

        holdEveryCard(machines);
        double ours = medianMillis(waitingFor("gpuNode(label: 'nvidia && sm_80-or-newer')"));
        assertThat(Cards.leases()).hasSize(200);
        System.out.printf(
                "Queue pass: gpuNode %.1f ms; %.2f times plain labels with the same idle executors (%.1f ms);"
                        + " %.2f times plain labels with none (%.1f ms)%n",
                ours, ours / idleExecutors, idleExecutors, ours / noExecutors, noExecutors);
        // Nothing can be asked of these nodes, so their leases end only with them.
        controller.jenkins().setNodes(List.of());
    }

    static void holdEveryCard(List<Node> nodes) throws Exception {
        var holder = controller.start("stage('hold') { semaphore 'hold' }");
        SemaphoreStep.waitForStart("hold/1", holder);
        // The sweeper keeps a lease whose id ends in that of a running block.
        String block = "/" + holder.getExecution().getCurrentHeads().get(0).getEnclosingId();
        for (Node node : nodes) {
            String name = node.getNodeName();
            var cards = IntStream.range(0, 8)
                    .mapToObj(i -> new Card(
                            Vendor.NVIDIA,
                            name + "-" + i,
                            "A100",
                            "sm_80",
                            40960,
                            "580.65.06",
                            null,
                            null,
                            Access.by("" + i),
                            null))
                    .toList();
            ProbeResults.report(name, new Inventory(Os.LINUX, new Detection(cards, List.of()), false, List.of()));
            var request = new LeaseRequest(
                    name + block,
                    holder.getExternalizableId(),
                    Need.of(null, 8),
                    new LeaseRequest.OnNode(name),
                    0,
                    Enclosure.NONE,
                    false,
                    false);
            var grant = Leases.get().request(request, TaskListener.NULL);
            Leases.get().observed(new NodeMemory(name, System.nanoTime(), Map.of()));
            assertThat(grant).isCompleted();
        }
    }

    static List<WorkflowRun> waitingFor(String step) throws Exception {
        var runs = new ArrayList<WorkflowRun>();
        for (int i = 0; i < 50; i++) {
            runs.add(controller.start(
                    "def b = [:]; for (int i = 0; i < 10; i++) { b[\"b$i\"] = { " + step + " {} } }; parallel b"));
        }
        Controller.await("500 wait", () -> controller.jenkins().getQueue().getItems().length == 500);
        // Each says why it waits after 15 seconds, which is no part of a pass.
        Thread.sleep(20_000);
        return runs;
    }

    static double medianMillis(List<WorkflowRun> runs) throws Exception {
        var queue = controller.jenkins().getQueue();
        var nanos = new ArrayList<Long>();
        for (int i = 0; i < 41; i++) {
            Queue.withLock(() -> {
                long start = System.nanoTime();
                queue.maintain();
                nanos.add(System.nanoTime() - start);
            });
        }
        assertThat(queue.getItems()).hasSize(500);
        runs.forEach(WorkflowRun::doKill);
        queue.clear();
        Collections.sort(nanos);
        return nanos.get(nanos.size() / 2) / 1e6;
    }

    static final class NominalAgent extends Slave {
        private static final long serialVersionUID = 1L;

        NominalAgent(String name) throws Exception {
            super(name, "/nowhere", new JNLPLauncher());
            setNumExecutors(8);
        }

        @Override
        public Computer createComputer() {
            return new SlaveComputer(this) {
                @Override
                public boolean isOffline() {
                    return false;
                }
            };
        }
    }
}
