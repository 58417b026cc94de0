package io.jenkins.plugins.gpuci.plugin.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.OperatingSystemMXBean;
import hudson.ExtensionList;
import hudson.model.LabelFinder;
import hudson.model.Node;
import hudson.model.listeners.SaveableListener;
import hudson.slaves.ComputerListener;
import hudson.slaves.DumbSlave;
import hudson.slaves.JNLPLauncher;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import jenkins.model.NodeListener;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The controller's processor time to connect and delete agents that have no card, beside 500 other nodes. */
@Tag("benchmark")
class ConnectionBenchmarkTest {
    static final int AGENTS = Integer.getInteger("agents", 100);
    static final int AT_ONCE = 5;

    @RegisterExtension
    static final Controller controller = new Controller();

    static final class Cost {
        long connect;
        long delete;
    }

    int names;

    @Test
    void withTheFleetsListenersAgainstWithout() throws Exception {
        var others = new ArrayList<Node>();
        for (int i = 0; i < 500; i++) {
            others.add(new DumbSlave("other-" + i, "/unused", new JNLPLauncher()));
        }
        controller.jenkins().setNodes(others);
        // A round of each warms the JVM up. The rest take turns, so that it favours neither as it gets warmer.
        round(new Cost(), true);
        round(new Cost(), false);
        Cost with = new Cost();
        Cost without = new Cost();
        for (int i = 0; i < AGENTS / AT_ONCE; i++) {
            boolean first = i % 2 == 0;
            round(first ? with : without, first);
            round(first ? without : with, !first);
        }
        System.out.printf(
                "%d agents: connecting %.2f times (%d ms against %d), deleting %.2f times (%d ms against %d)%n",
                AGENTS,
                1.0 * with.connect / without.connect,
                with.connect / 1_000_000,
                without.connect / 1_000_000,
                1.0 * with.delete / without.delete,
                with.delete / 1_000_000,
                without.delete / 1_000_000);
    }

    void round(Cost cost, boolean listening) throws Exception {
        List<Runnable> restore = listening
                ? List.of()
                : List.of(
                        removeOurs(ComputerListener.class), removeOurs(NodeListener.class),
                        removeOurs(SaveableListener.class), removeOurs(LabelFinder.class));
        var environment = controller.newMachine().environment();
        var agents = new ArrayList<Node>();
        long start = processorTime();
        for (int i = 0; i < AT_ONCE; i++) {
            agents.add(controller.agent("agent-" + names++, environment, 1));
        }
        long connected = processorTime();
        assertThat(agents).allMatch(agent -> FleetTest.matches("os-linux", agent) == listening);
        long checked = processorTime();
        for (Node agent : agents) {
            agent.toComputer().disconnect(null).get();
            controller.jenkins().removeNode(agent);
        }
        cost.delete += processorTime() - checked;
        cost.connect += connected - start;
        restore.forEach(Runnable::run);
    }

    @SuppressWarnings("deprecation") // Adding an extension by hand is for tests such as this.
    static <T> Runnable removeOurs(Class<T> type) {
        ExtensionList<T> all = ExtensionList.lookup(type);
        List<T> ours = all.stream()
                .filter(one -> one.getClass().getName().contains(".gpuci."))
                .toList();
        all.removeAll(ours);
        return () -> ours.forEach(all::add);
    }

    /** Once the work that was left to other threads is done. */
    static long processorTime() throws InterruptedException {
        Thread.sleep(200);
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime();
    }
}
