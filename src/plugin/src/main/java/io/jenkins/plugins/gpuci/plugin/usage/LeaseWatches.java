package io.jenkins.plugins.gpuci.plugin.usage;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.TaskListener;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.watch.CardUse;
import io.jenkins.plugins.gpuci.engine.card.watch.CardWatches;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseState;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.plugin.fleet.AgentCalls;
import io.jenkins.plugins.gpuci.plugin.fleet.ConfiguredVariables;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.FleetListener;
import io.jenkins.plugins.gpuci.plugin.lease.LeaseListener;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.agents.ControllerToAgentCallable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Has an agent watch which cards a lease's processes open, from just before the first of them, and logs what it saw. */
@Extension
@Restricted(NoExternalUse.class)
public final class LeaseWatches implements LeaseListener, FleetListener {
    private static final Logger LOGGER = Logger.getLogger(LeaseWatches.class.getName());
    private static final Duration CALL_DEADLINE = Duration.ofSeconds(30);

    /** For each lease that may have launched a process, the last call that began its watch. */
    private final Map<String, CompletableFuture<?>> begun = new ConcurrentHashMap<>();

    /** The leases that outlasted a restart are watched again once their agents are back. */
    @Initializer(after = InitMilestone.EXTENSIONS_AUGMENTED, before = InitMilestone.JOB_LOADED, fatal = false)
    public static void resume() {
        LeaseWatches watches = ExtensionList.lookupSingleton(LeaseWatches.class);
        Leases.view().leases().stream()
                .filter(lease -> lease.state() == LeaseState.IN_USE)
                .forEach(lease -> watches.begun.put(lease.id(), CompletableFuture.completedFuture(null)));
    }

    @Override
    public void onLaunching(Lease lease) {
        begun.computeIfAbsent(lease.id(), id -> begin(lease, false)).join();
    }

    @Override
    public void onEnded(Lease lease, Instant time, TaskListener log) {

        CompletableFuture<?> beginning = begun.remove(lease.id());
        if (beginning != null) {
            CompletableFuture<Void> report = beginning
                    .thenCompose(ready -> call(lease, node -> new EndWatch(LeaseMark.of(lease.id()))))
                    .thenAccept(use -> use.map(CardUse::report).ifPresent(log.getLogger()::println));
            LeaseReports.get().owe(lease, report);
        }
    }

    /** A watch ends with its agent's connection, and the lease's processes go on. */
    @Override
    public void onAvailable(Machine machine) {
        Computer.threadPoolForRemoting.execute(() -> Leases.view().leases().stream()
                .filter(lease -> lease.node().equals(machine.name()))
                .forEach(lease ->
                        begun.computeIfPresent(lease.id(), (id, last) -> last.isDone() ? begin(lease, true) : last)));
    }

    @Override
    public void onUnavailable(String node) {}

    private static CompletableFuture<?> begin(Lease lease, boolean late) {
        return call(
                lease,
                node -> new BeginWatch(ConfiguredVariables.of(node), LeaseMark.of(lease.id()), lease.cards(), late));
    }

    /** In the background. Empty if the agent is out of reach, which fails no build. */
    private static <T> CompletableFuture<Optional<T>> call(
            Lease lease, Function<Node, ControllerToAgentCallable<T, InterruptedException>> order) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        Node node = Fleet.node(lease.node());
                        VirtualChannel channel = node == null ? null : node.getChannel();
                        return channel == null
                                ? Optional.empty()
                                : Optional.ofNullable(
                                        AgentCalls.within(CALL_DEADLINE, () -> channel.call(order.apply(node))));
                    } catch (IOException | InterruptedException e) {
                        LOGGER.log(Level.FINE, e, () -> "Could not reach the watch on node '" + lease.node() + "'");
                        return Optional.empty();
                    }
                },
                Computer.threadPoolForRemoting);
    }

    private record BeginWatch(ConfiguredVariables variables, String mark, List<Card> cards, boolean late)
            implements ControllerToAgentCallable<Void, InterruptedException> {
        @Override
        public Void call() throws InterruptedException {
            CardWatches.begin(Host.of(variables.overAgentsOwn()), mark, cards, late);
            AgentThreads.stopWithTheChannel();
            return null;
        }
    }

    private record EndWatch(String mark) implements ControllerToAgentCallable<CardUse, InterruptedException> {
        @Override
        public CardUse call() throws InterruptedException {
            return CardWatches.end(mark).orElse(null);
        }
    }
}
