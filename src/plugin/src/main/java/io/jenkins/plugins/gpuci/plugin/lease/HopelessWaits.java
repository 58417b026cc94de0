package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.AbortException;
import hudson.Extension;
import hudson.Main;
import hudson.model.Computer;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.PeriodicWork;
import hudson.model.Result;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.plugin.fleet.DetectionConfiguration;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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

    /** @param patience how long it must last */
    private record Trouble(Duration patience, Exception failure) {}

    private Map<String, Instant> troubledSince = Map.of();

    @Override
    public long getRecurrencePeriod() {
        return Duration.ofSeconds(5).toMillis();
    }

    @Override
    protected void doRun() {
        Instant now = Instant.now();
        Map<String, Instant> stillTroubled = new HashMap<>();
        for (LeaseRequest request : Leases.view().requests()) {
            troubleOf(request).ifPresent(trouble -> {
                Instant since = troubledSince.getOrDefault(request.id(), now);
                stillTroubled.put(request.id(), since);
                if (!now.isBefore(since.plus(trouble.patience()))) {
                    Leases.get().refuse(request.id(), trouble.failure());
                }
            });
        }
        troubledSince = stillTroubled;
    }

    private static Optional<Trouble> troubleOf(LeaseRequest request) {
        if (request.placement() instanceof LeaseRequest.OnNode on) {
            return troubleOn(on.node(), request);
        }
        return ((AllowedNodes) request.placement())
                .current()
                .flatMap(label -> cloudAgentThatCannotServe(label, request))
                .map(agent -> new Trouble(SETTLING, new AbortException(disappointment(agent, request))));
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
    private static Optional<Computer> cloudAgentThatCannotServe(Label label, LeaseRequest request) {
        if (label.getClouds().isEmpty()
                || !label.nodeProvisioner.getPendingLaunches().isEmpty()
                || Leases.view().hasMachineFor(request)) {
            return Optional.empty();
        }
        List<Computer> agents = label.getNodes().stream()
                .filter(node -> request.placement().allows(node.getNodeName()))
                .map(Node::toComputer)
                .filter(Objects::nonNull)
                .toList();
        return agents.stream().anyMatch(Computer::isConnecting)
                ? Optional.empty()
                : agents.stream()
                        .filter(agent ->
                                agent.isOnline() && agent.isIdle() && agent.getConnectTime() >= request.since())
                        .findFirst();
    }

    private static String disappointment(Computer agent, LeaseRequest request) {
        String found = Fleet.get()
                .report(agent.getName())
                .map(report -> report.probed().cards().isEmpty() ? "shows no card" : "has too few such cards")
                .orElse("is not probed for cards");
        return "Asked for " + request.need() + ", but " + agent.getDisplayName() + ", which a cloud started for it, "
                + found
                + ". The agent's own process must see the cards; in a pod, run it in the container that has them";
    }

    /** How long {@code sh} and {@code node} wait for an agent: {@code ExecutorStepExecution.TIMEOUT_WAITING_FOR_NODE_MILLIS}, which is restricted. */
    private static Duration patienceOfOtherSteps() {
        return Duration.ofMillis(SystemProperties.getLong(
                "org.jenkinsci.plugins.workflow.support.pickles.ExecutorPickle.timeoutForNodeMillis",
                (Main.isUnitTest ? Duration.ofSeconds(15) : Duration.ofMinutes(5)).toMillis()));
    }
}
