package io.jenkins.plugins.gpuci.plugin.clusters;

import hudson.model.Computer;
import hudson.model.Label;
import hudson.model.Node;
import hudson.remoting.VirtualChannel;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.cluster.ClusterJob;
import io.jenkins.plugins.gpuci.engine.cluster.SharedLocks;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.plugin.fleet.AgentCalls;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.LabelCaches;
import io.jenkins.plugins.gpuci.plugin.fleet.NodeReport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.agents.ControllerToAgentCallable;
import jenkins.model.Jenkins;

/** What is done to the nodes of allocations, whichever kind of cluster they are in. */
final class ClusterAgents {
    private static final Logger LOGGER = Logger.getLogger(ClusterAgents.class.getName());
    private static final Duration CALL_DEADLINE = Duration.ofSeconds(10);

    /** Two removals at once would both be announced, and the kubernetes plugin would count the pod out twice. */
    private static final Set<String> LEAVING = ConcurrentHashMap.newKeySet();

    private ClusterAgents() {}

    static Optional<Computer> online(String agent) {
        return Optional.ofNullable(Jenkins.get().getComputer(agent)).filter(Computer::isOnline);
    }

    static boolean isBusy(String agent) {
        Computer computer = Jenkins.get().getComputer(agent);
        return computer != null && !computer.isIdle();
    }

    static List<Card> cardsOf(String agent) {
        return Fleet.get()
                .report(agent)
                .map(report -> report.inService().cards())
                .orElse(List.of());
    }

    /** Why an agent that has connected will not do for the request that it was started for. */
    static Optional<String> fault(Node node, ClusterJob job, ClusterWait wait) {
        NodeReport report = Fleet.get().report(node.getNodeName()).orElse(null);
        if (report == null) {
            return Optional.of(
                    "its agent is not probed for cards; let the setting of GPU detection match the cluster's name");
        }
        List<Card> cards = report.inService().cards();
        Need need = wait.request.need();
        long whole = cards.stream()
                .map(card -> Objects.requireNonNullElse(card.busId(), String.valueOf(card.id())))
                .distinct()
                .count();
        if (need.count() > 0 && whole > job.identity.cards()) {
            return Optional.of("its agent sees " + whole + " cards, and was given " + job.identity.cards()
                    + ", so a lease might take another job's");
        }
        Label label = Jenkins.get().getLabel(wait.agents());
        boolean serves = (label == null || LabelCaches.matchesAfresh(label, node))
                && (need.count() == 0 || report.machineOn(node).couldMeet(need, Card::usable));
        return serves
                ? Optional.empty()
                : Optional.of("its agent has " + describe(cards) + ", which is not what was asked for"
                        + report.inService().problems().stream()
                                .findFirst()
                                .map(". The probe says: "::concat)
                                .orElse(""));
    }

    private static String describe(List<Card> cards) {
        return cards.isEmpty()
                ? "no card"
                : cards.stream()
                        .map(card -> card.displayName() + " ("
                                + Stream.of(card.arch(), card.driverVersion(), card.fault())
                                        .filter(Objects::nonNull)
                                        .collect(Collectors.joining(", "))
                                + ")")
                        .collect(Collectors.joining(", "));
    }

    /** In the background. Completed with what is wrong, or with nothing if the agent does not say. */
    static CompletableFuture<Optional<String>> checkStore(Computer agent) {
        return CompletableFuture.supplyAsync(
                () -> call(agent, new CheckStore()).map(ReportLimits::text), Computer.threadPoolForRemoting);
    }

    /** @return whether it was there to be asked */
    static boolean askToExit(String agent) {
        Optional<Computer> online = online(agent);
        online.ifPresent(computer -> Computer.threadPoolForRemoting.execute(() -> call(computer, new ExitSoon())));
        return online.isPresent();
    }

    /** In the background. Pipeline ends a block at once only if its node is offline by the time that it is removed. */
    static void remove(String agent) {
        if (!LEAVING.add(agent)) {
            return;
        }
        Computer.threadPoolForRemoting.execute(() -> {
            Node node = Jenkins.get().getNode(agent);
            try {
                Computer computer = node == null ? null : node.toComputer();
                if (computer != null) {
                    computer.disconnect(new Over()).get();
                }
                if (node != null) {
                    Jenkins.get().removeNode(node);
                }
            } catch (IOException | InterruptedException | ExecutionException e) {
                LOGGER.log(Level.WARNING, e, () -> "Could not remove " + agent);
            } finally {
                LEAVING.remove(agent);
            }
        });
    }

    private static Optional<String> call(Computer agent, ControllerToAgentCallable<String, RuntimeException> call) {
        VirtualChannel channel = agent.getChannel();
        try {
            return Optional.ofNullable(
                    channel == null ? null : AgentCalls.within(CALL_DEADLINE, () -> channel.call(call)));
        } catch (IOException | InterruptedException e) {
            LOGGER.log(Level.FINE, e, () -> agent.getName() + " did not answer");
            return Optional.empty();
        }
    }

    private static final class Over extends OfflineCause {
        @Override
        public String toString() {
            return "Its allocation is over";
        }
    }

    private record CheckStore() implements ControllerToAgentCallable<String, RuntimeException> {
        @Override
        public String call() {
            Host host = Host.current();
            return host.variable("GPU_CI_HOME")
                    .flatMap(store -> SharedLocks.problemIn(Path.of(store), host)
                            .map(problem -> "Builds that install a toolchain at the same time may damage the store "
                                    + store + ": " + problem + "."))
                    .orElse(null);
        }
    }

    /** The delay lets the answer go out first. */
    private record ExitSoon() implements ControllerToAgentCallable<String, RuntimeException> {
        @Override
        public String call() {
            CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(() -> System.exit(0));
            return null;
        }
    }
}
