package io.jenkins.plugins.gpuci.plugin.clusters;

import hudson.EnvVars;
import hudson.model.Computer;
import hudson.model.Descriptor;
import hudson.model.TaskListener;
import hudson.slaves.AbstractCloudComputer;
import hudson.slaves.AbstractCloudSlave;
import hudson.slaves.ComputerLauncher;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.gpuci.engine.cluster.Ending;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus.JobState;
import io.jenkins.plugins.gpuci.engine.cluster.NodeKind;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.clusters.slurm.SlurmCluster;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import jenkins.model.Jenkins;

/** Stands in for a scheduler, with agents that are processes of this machine. A job pends until a test starts it. */
final class LocalCluster extends Cluster {
    static final Map<String, JobStatus> JOBS = new ConcurrentHashMap<>();
    static final List<Order> ORDERS = new CopyOnWriteArrayList<>();
    static volatile IOException failure;

    LocalCluster() {
        super("local");
        var card = new DeclaredCard("sm_90");
        card.setModel("NVIDIA H100 80GB HBM3");
        card.setDriver("580");
        setCards(List.of(card));
    }

    static void start(Order order, Controller controller, FakeGpuMachine machine) throws Exception {
        JOBS.put(
                order.agent(),
                new JobStatus(order.agent(), "1", JobState.RUNNING, "", "n1", System.currentTimeMillis(), 0, null));
        var node = new Throwaway(
                order.agent(),
                controller.newFolder().toString(),
                controller.rule().createComputerLauncher(new EnvVars(machine.environment())));
        Jenkins.get().addNode(node);
        node.toComputer().connect(false);
    }

    static void end(String agent, Ending ending) {
        JOBS.computeIfPresent(
                agent,
                (name, job) -> new JobStatus(
                        name, "1", JobState.ENDED, "", job.node(), job.start(), System.currentTimeMillis(), ending));
    }

    @Override
    protected String noun() {
        return "job";
    }

    @Override
    protected Offering survey() throws IOException {
        var kind = new NodeKind("h100", declaredCards().get(""), 2, 2);
        return new Offering() {
            @Override
            public List<NodeKind> kinds() {
                return List.of(kind);
            }

            @Override
            public List<String> problems() {
                return List.of();
            }

            @Override
            public String place(Order order) throws IOException {
                if (failure != null) {
                    throw failure;
                }
                JOBS.put(
                        order.agent(),
                        new JobStatus(order.agent(), "1", JobState.PENDING, "<Resources>", "", 0, 0, null));
                ORDERS.add(order);
                return "1";
            }
        };
    }

    @Override
    protected List<JobStatus> list() {
        for (JobStatus job : JOBS.values()) {
            Computer agent = Jenkins.get().getComputer(job.agent());
            if (job.state() == JobState.RUNNING
                    && agent != null
                    && agent.getConnectTime() > 0
                    && agent.isOffline()
                    && !agent.isConnecting()) {
                end(job.agent(), Ending.COMPLETED);
            }
        }
        return List.copyOf(JOBS.values());
    }

    @Override
    protected void cancel(List<JobStatus> jobs) {
        jobs.forEach(job -> end(job.agent(), Ending.CANCELLED));
    }

    @Override
    protected boolean ranks(Order.Billing billing) {
        return false;
    }

    @Override
    protected String lastWords(String agent) {
        return "";
    }

    @Override
    protected void cleanUp(String agent) {
        JOBS.remove(agent);
    }

    @Override
    public Descriptor<Cluster> getDescriptor() {
        return Jenkins.get().getDescriptorByType(SlurmCluster.DescriptorImpl.class);
    }

    /** Pipeline ends a block at once when such an agent is removed. */
    private static final class Throwaway extends AbstractCloudSlave {
        private static final long serialVersionUID = 1L;

        Throwaway(String name, String root, ComputerLauncher launcher) throws Exception {
            super(name, root, launcher);
            setRetentionStrategy(RetentionStrategy.NOOP);
        }

        @Override
        public AbstractCloudComputer<Throwaway> createComputer() {
            return new AbstractCloudComputer<>(this);
        }

        @Override
        protected void _terminate(TaskListener listener) {}
    }
}
