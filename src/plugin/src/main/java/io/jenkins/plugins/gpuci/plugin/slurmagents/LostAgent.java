package io.jenkins.plugins.gpuci.plugin.slurmagents;

import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.gpuci.engine.cluster.Ending;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseState;
import io.jenkins.plugins.gpuci.plugin.clusters.AllocationEnded;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionOwner;
import org.jenkinsci.plugins.workflow.steps.StepExecution;

/**
 * Ends what an agent was doing when its job ended. Pipeline would wait five minutes for it to come back.
 *
 * @param ending such as {@code Slurm job 42 was pre-empted}
 */
record LostAgent(String node, String ending) {
    private static final Logger LOGGER = Logger.getLogger(LostAgent.class.getName());
    private static final long BUILD_ANSWERS_SECONDS = 30;

    static boolean isOffline(String name) {
        Node node = Fleet.node(name);
        return node == null || node.getChannel() == null;
    }

    void endAll() {
        Computer computer = Jenkins.get().getComputer(node);
        try (ACLContext system = ACL.as2(ACL.SYSTEM2)) {
            List<Queue.Executable> builds = Stream.ofNullable(computer)
                    .flatMap(each -> each.getExecutors().stream())
                    .flatMap(executor -> Stream.ofNullable(executor.getCurrentExecutable()))
                    .flatMap(block -> Stream.ofNullable(block.getParentExecutable()))
                    .distinct()
                    .toList();
            Leases.view().leases().stream()
                    .filter(lease -> lease.node().equals(node))
                    .forEach(lease -> Leases.get().forfeit(lease.id(), words()));
            builds.forEach(this::stopStepsOf);
        }
    }

    /** For an agent that may have other builds by now. */
    void end(Lease lease) {
        Leases.get().forfeit(lease.id(), words());
        try (ACLContext system = ACL.as2(ACL.SYSTEM2)) {
            if (lease.state() == LeaseState.IN_USE) {
                stopStepsOf(Run.fromExternalizableId(lease.owner()));
            }
        }
    }

    private String words() {
        return "Lost " + node + ": " + ending;
    }

    private void stopStepsOf(Object build) {
        FlowExecutionOwner owner =
                build instanceof FlowExecutionOwner.Executable pipeline ? pipeline.asFlowExecutionOwner() : null;
        if (owner == null) {
            return;
        }
        try {
            // What fails after this, such as a post section, may take the failure's place.
            owner.getListener().getLogger().println("[gpu-ci] " + words());
            for (StepExecution step :
                    owner.get().getCurrentExecutions(true).get(BUILD_ANSWERS_SECONDS, TimeUnit.SECONDS)) {
                Node on = step.getContext().get(Node.class);
                if (on != null && on.getNodeName().equals(node)) {
                    // Even the time limit is worth another try, since it was not set for this build.
                    step.stop(AllocationEnded.failure(Ending.COMPLETED, words()));
                }
            }
        } catch (Exception e) {
            LOGGER.log(Level.WARNING, e, () -> "Could not stop the steps of " + build + " on " + node);
        }
    }
}
