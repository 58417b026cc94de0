package io.jenkins.plugins.gpuci.plugin.support;

import hudson.EnvVars;
import hudson.model.Computer;
import hudson.model.Descriptor;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.TaskListener;
import hudson.slaves.AbstractCloudComputer;
import hudson.slaves.AbstractCloudSlave;
import hudson.slaves.Cloud;
import hudson.slaves.ComputerLauncher;
import hudson.slaves.NodeProvisioner.PlannedNode;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.durabletask.executors.OnceRetentionStrategy;

/** Like the kubernetes plugin with one template: each agent has one executor, runs one block, and has cards of its own. */
public final class OneShotCloud extends Cloud {
    private static final AtomicInteger NAMES = new AtomicInteger();

    public final transient AtomicInteger started = new AtomicInteger();
    private final transient Controller controller;
    private final transient int cards;
    private final String labels;
    private volatile int mostInAll = Integer.MAX_VALUE;

    public OneShotCloud(Controller controller, String labels, int cards) {
        super("one-shot");
        this.controller = controller;
        this.labels = labels;
        this.cards = cards;
        controller.jenkins().clouds.add(this);
    }

    public void startAtMost(int agents) {
        mostInAll = agents;
    }

    /** Waits, and meanwhile spares the test Jenkins's own delay in asking clouds. */
    public void serveUntil(String what, Callable<Boolean> condition) throws Exception {
        Controller.await(what, () -> {
            Jenkins.get().getLabels().forEach(label -> label.nodeProvisioner.suggestReviewNow());
            return condition.call();
        });
    }

    @Override
    public boolean canProvision(CloudState state) {
        return state.getLabel() != null && state.getLabel().matches(Label.parse(labels));
    }

    @Override
    public synchronized Collection<PlannedNode> provision(CloudState state, int workload) {
        // An earlier test's review can come late, for a label that Jenkins has dropped. Its agent would never be added.
        if (Jenkins.get().getLabels().stream().noneMatch(label -> label == state.getLabel())) {
            return List.of();
        }
        return Stream.generate(this::plan)
                .limit(Math.max(0, Math.min(workload, mostInAll - started.get())))
                .toList();
    }

    private PlannedNode plan() {
        started.incrementAndGet();
        String name = "pod-" + NAMES.incrementAndGet();
        return new PlannedNode(name, Computer.threadPoolForRemoting.submit(() -> agent(name)), 1);
    }

    private Node agent(String name) throws Exception {
        FakeGpuMachine machine = controller.newMachine();
        if (cards > 0) {
            machine.nvidia(FakeGpuMachine.H100, cards);
        }
        var launcher = controller.rule().createComputerLauncher(new EnvVars(machine.environment()));
        var agent = new OneShotAgent(name, controller.newFolder().toString(), launcher);
        agent.setLabelString(labels);
        agent.setRetentionStrategy(new OnceRetentionStrategy(10));
        return agent;
    }

    private static final class OneShotAgent extends AbstractCloudSlave {
        private static final long serialVersionUID = 1L;

        OneShotAgent(String name, String root, ComputerLauncher launcher) throws Descriptor.FormException, IOException {
            super(name, root, launcher);
        }

        @Override
        public AbstractCloudComputer<OneShotAgent> createComputer() {
            return new AbstractCloudComputer<>(this);
        }

        @Override
        protected void _terminate(TaskListener listener) {}
    }
}
