package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.Computer;
import hudson.model.Node;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import io.jenkins.plugins.gpuci.engine.host.process.Leftovers;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.NodeMemory;
import io.jenkins.plugins.gpuci.plugin.fleet.AgentCalls;
import io.jenkins.plugins.gpuci.plugin.fleet.ConfiguredVariables;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.agents.ControllerToAgentCallable;
import jenkins.model.Jenkins;

/** A connected node, to ask what is on its cards and to end what a lease left there. */
record CardHost(Node node, VirtualChannel channel) {
    private static final Logger LOGGER = Logger.getLogger(CardHost.class.getName());

    private static final Duration READING_DEADLINE = Duration.ofSeconds(15);

    static Optional<CardHost> connected(String name) {
        Node node = Fleet.node(name);
        return Optional.ofNullable(node).map(Node::getChannel).map(channel -> new CardHost(node, channel));
    }

    /** The lease's own node or, failing that, another agent on the same host. */
    static Optional<CardHost> of(Lease lease) {
        return connected(lease.node()).or(() -> Arrays.stream(Jenkins.get().getComputers())
                .map(Computer::getName)
                .flatMap(name -> connected(name).stream())
                .filter(host -> host.cards().stream().anyMatch(lease::holds))
                .findFirst());
    }

    String name() {
        return node.getNodeName();
    }

    boolean hasCards() {
        return !cards().isEmpty();
    }

    /** What cannot be read is left out, so that trouble here keeps no card from being leased. */
    NodeMemory readMemory() {
        long begun = System.nanoTime();
        try {
            ReadMemory read = new ReadMemory(ConfiguredVariables.of(node), cards());
            return new NodeMemory(name(), begun, AgentCalls.within(READING_DEADLINE, () -> channel.call(read)));
        } catch (IOException | InterruptedException | RuntimeException e) {
            LOGGER.log(Level.FINE, e, () -> "Could not read the cards' memory on " + node.getDisplayName());
            return new NodeMemory(name(), begun, Map.of());
        }
    }

    /** @param silent the host's processes that are dying or stuck, whoever started them */
    record Sighting(List<String> leftovers, List<String> silent) implements Serializable {}

    Sighting find(LeaseProcesses processes) throws IOException, InterruptedException {
        Sighting found = channel.call(new Find(processes));
        return new Sighting(bounded(found.leftovers()), bounded(found.silent()));
    }

    /** @return those that could not be ended */
    List<String> end(LeaseProcesses processes) throws IOException, InterruptedException {
        return bounded(channel.call(new End(processes)));
    }

    private List<Card> cards() {
        return Fleet.get().report(name()).map(report -> report.probed().cards()).orElse(List.of());
    }

    private static List<String> bounded(List<String> names) {
        return ReportLimits.list(names).stream().map(ReportLimits::text).toList();
    }

    private record ReadMemory(ConfiguredVariables variables, List<Card> cards)
            implements ControllerToAgentCallable<Map<String, Occupancy>, InterruptedException> {
        @Override
        public Map<String, Occupancy> call() throws InterruptedException {
            return Probe.occupancies(Host.of(variables.overAgentsOwn()), cards);
        }
    }

    private record Find(LeaseProcesses processes) implements ControllerToAgentCallable<Sighting, RuntimeException> {
        @Override
        public Sighting call() {
            return new Sighting(processes.onThisMachine().find(), Leftovers.silent());
        }
    }

    private record End(LeaseProcesses processes) implements ControllerToAgentCallable<List<String>, RuntimeException> {
        @Override
        public List<String> call() {
            return processes.onThisMachine().end();
        }
    }
}
