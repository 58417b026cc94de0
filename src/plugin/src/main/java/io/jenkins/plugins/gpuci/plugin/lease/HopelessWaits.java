package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.AbortException;
import hudson.Extension;
import hudson.Main;
import hudson.model.Computer;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.PeriodicWork;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.slaves.AbstractCloudSlave;
import hudson.slaves.SlaveComputer;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.plugin.fleet.CloudAgents;
import io.jenkins.plugins.gpuci.plugin.fleet.DetectionConfiguration;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.NodeReport;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.util.SystemProperties;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.RemovedNodeTimeoutCause;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Fails the requests that wait for an agent that will not serve them. */
@Extension
@Restricted(NoExternalUse.class)
public final class HopelessWaits extends PeriodicWork {
    /** Long enough for an agent that has just connected to be given work. */
    private static final Duration SETTLING = Duration.ofSeconds(4);

    private static final Logger LOGGER = Logger.getLogger(HopelessWaits.class.getName());

    /**
     * @param patience how long it must last
     * @param startedInVain the agents that came for it, and that nothing else has taken
     */
    private record Trouble(Duration patience, Exception failure, List<Computer> startedInVain) {
        Trouble(Duration patience, Exception failure) {
            this(patience, failure, List.of());
        }
    }

    private Map<String, Instant> troubledSince = Map.of();

    @Override
    public long getRecurrencePeriod() {
        return Duration.ofSeconds(5).toMillis();
    }

    @Override
    protected void doRun() {
        Instant now = Instant.now();
        Map<String, Instant> stillTroubled = new HashMap<>();
        List<Computer> unwanted = new ArrayList<>();
        for (LeaseRequest request : Leases.view().requests()) {
            troubleOf(request).ifPresent(trouble -> {
                Instant since = troubledSince.getOrDefault(request.id(), now);
                stillTroubled.put(request.id(), since);
                if (!now.isBefore(since.plus(trouble.patience()))) {
                    Leases.get().refuse(request.id(), trouble.failure());
                    unwanted.addAll(trouble.startedInVain());
                }
            });
        }
        troubledSince = stillTroubled;
        unwanted.forEach(HopelessWaits::dismiss);
    }

    private static Optional<Trouble> troubleOf(LeaseRequest request) {
        if (request.placement() instanceof LeaseRequest.OnNode on) {
            return troubleOn(on.node(), request);
        }
        return ((AllowedNodes) request.placement())
                .current()
                .map(label -> cloudAgentsThatCannotServe(label, request))
                .filter(agents -> !agents.isEmpty())
                .map(agents ->
                        new Trouble(SETTLING, new AbortException(disappointment(agents.get(0), request)), agents));
    }

    private static Optional<Trouble> troubleOn(String node, LeaseRequest request) {
        Node agent = Fleet.node(node);
        if (agent != null && !DetectionConfiguration.covers(agent)) {
            return Optional.of(new Trouble(
                    Duration.ZERO,
                    new AbortException(
                            "Asked for " + request.need() + ", but GPUs are now switched off on this node")));
        }
        return agent != null && agent.getChannel() != null
                ? Optional.empty()
                : Optional.of(new Trouble(
                        patienceOfOtherSteps(),
                        new FlowInterruptedException(Result.ABORTED, true, new RemovedNodeTimeoutCause())));
    }

    /** While such an agent stands idle, Jenkins counts the request as provided for, and starts no other. */
    private static List<Computer> cloudAgentsThatCannotServe(Label label, LeaseRequest request) {
        if (label.getClouds().isEmpty()
                || !label.nodeProvisioner.getPendingLaunches().isEmpty()
                || Leases.view().hasMachineFor(request)) {
            return List.of();
        }
        List<Computer> agents = label.getNodes().stream()
                .filter(node -> request.placement().allows(node.getNodeName()))
                .map(Node::toComputer)
                .filter(Objects::nonNull)
                .toList();
        return agents.stream().anyMatch(Computer::isConnecting)
                ? List.of()
                : agents.stream()
                        .filter(agent ->
                                agent.isOnline() && agent.isIdle() && agent.getConnectTime() >= request.since())
                        .toList();
    }

    private static String disappointment(Computer agent, LeaseRequest request) {
        NodeReport report = Fleet.get().report(agent.getName()).orElse(null);
        Node node = agent.getNode();
        String found;
        if (report == null || node == null) {
            found = "is not probed for cards; see whether GPUs are switched off for it";
        } else if (report.probed().cards().isEmpty()) {
            found = "shows no card. " + CloudAgents.WHERE_CARDS_BELONG;
        } else {
            found = "has " + report.machineOn(node).summary()
                    + ". Give its template such cards, or ask for a label that only a template with them declares";
        }
        return "Asked for " + request.need() + ", but " + agent.getDisplayName() + ", which a cloud started for it, "
                + found;
    }

    /** Its cloud would let it hold its cards, idle, for minutes. */
    private static void dismiss(Computer agent) {
        if (agent.getNode() instanceof AbstractCloudSlave node
                && agent instanceof SlaveComputer computer
                && CloudAgents.startedFor(node).isPresent()) {
            Queue.withLock(() -> {
                if (computer.isIdle() && computer.isAcceptingTasks()) {
                    computer.setAcceptingTasks(false);
                    Computer.threadPoolForRemoting.execute(() -> terminate(node));
                }
            });
        }
    }

    private static void terminate(AbstractCloudSlave node) {
        try {
            node.terminate();
        } catch (IOException | InterruptedException e) {
            LOGGER.log(Level.WARNING, e, () -> "Could not end " + node.getNodeName());
        }
    }

    /** How long {@code sh} and {@code node} wait for an agent: {@code ExecutorStepExecution.TIMEOUT_WAITING_FOR_NODE_MILLIS}, which is restricted. */
    private static Duration patienceOfOtherSteps() {
        return Duration.ofMillis(SystemProperties.getLong(
                "org.jenkinsci.plugins.workflow.support.pickles.ExecutorPickle.timeoutForNodeMillis",
                (Main.isUnitTest ? Duration.ofSeconds(15) : Duration.ofMinutes(5)).toMillis()));
    }
}
