package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Node;
import io.jenkins.plugins.gpuci.engine.lease.NodeAccess;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;

/** Answers the scheduler's questions about nodes. */
final class JenkinsNodeAccess implements NodeAccess {
    private static final Logger LOGGER = Logger.getLogger(JenkinsNodeAccess.class.getName());

    private final Leases leases;
    private final Map<String, CompletableFuture<Void>> earlierProcessesEnded = new ConcurrentHashMap<>();
    private volatile boolean ledgerLost;

    JenkinsNodeAccess(Leases leases) {
        this.leases = leases;
    }

    @CheckForNull
    static Computer computer(String name) {
        Node node = Fleet.node(name);
        return node == null ? null : node.toComputer();
    }

    /** With no ledger, nothing says which cards the builds from before this start are on, so none may stay. */
    void endEarlierProcesses() {
        ledgerLost = true;
    }

    @Override
    public int executors(String name) {
        Node node = Fleet.node(name);
        return node == null ? 0 : node.getNumExecutors();
    }

    @Override
    public int idleExecutors(String node) {
        Computer computer = computer(node);
        if (computer == null || computer.isOffline() || !computer.isAcceptingTasks()) {
            return 0;
        }
        return (int)
                computer.getExecutors().stream().filter(Executor::isParking).count();
    }

    @Override
    public Optional<String> whyClosed(String node) {
        if (Jenkins.get().isQuietingDown()) {
            return Optional.of("Jenkins is about to shut down");
        }
        return Optional.ofNullable(computer(node))
                .filter(computer -> computer.isOffline() || !computer.isAcceptingTasks())
                .map(computer -> computer.getDisplayName()
                        + (computer.isOffline() ? " is temporarily offline" : " is not accepting builds"));
    }

    /** A node that is still connecting has no channel yet, and is read as it comes online. */
    @Override
    public void readMemory(String node) {
        CardHost.connected(node).filter(CardHost::hasCards).ifPresent(host -> clearedOfLostLeases(host)
                .thenRunAsync(() -> leases.observed(host.readMemory()), Computer.threadPoolForRemoting)
                .exceptionally(failure -> {
                    LOGGER.log(Level.WARNING, failure, () -> "Could not take in the cards' memory of " + node);
                    return null;
                }));
    }

    private CompletableFuture<Void> clearedOfLostLeases(CardHost host) {
        if (!ledgerLost) {
            return CompletableFuture.completedFuture(null);
        }
        return earlierProcessesEnded.computeIfAbsent(
                host.name(),
                name -> CompletableFuture.runAsync(() -> endEarlierProcesses(host), Computer.threadPoolForRemoting));
    }

    private void endEarlierProcesses(CardHost host) {
        try {
            host.end(LeaseProcesses.fromBeforeThisStart());
        } catch (IOException | InterruptedException | RuntimeException e) {
            LOGGER.log(Level.WARNING, e, () -> "Could not end the processes of lost leases on " + host.name());
        }
    }
}
