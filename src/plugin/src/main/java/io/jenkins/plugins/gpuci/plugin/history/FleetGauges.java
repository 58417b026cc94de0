package io.jenkins.plugins.gpuci.plugin.history;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import com.codahale.metrics.MetricSet;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Computer;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.lease.CardState;
import io.jenkins.plugins.gpuci.engine.occupancy.Crowding;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.OutOfService;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import jenkins.metrics.api.MetricProvider;
import jenkins.model.Jenkins;

/** Cards by state, and waiters, where the Metrics plugin is installed. */
@Extension(optional = true)
public final class FleetGauges extends MetricProvider {
    /** A card that several agents report counts once, in the first of these that any of them gives it. */
    private enum State {
        HELD,
        OUT_OF_SERVICE,
        FREE,
        OCCUPIED,
        FAULTY,
        OFFLINE
    }

    @NonNull
    @Override
    public MetricSet getMetricSet() {
        Map<String, Metric> gauges = new HashMap<>();
        for (State state : State.values()) {
            gauges.put("gpu.cards." + state.name().toLowerCase(Locale.ROOT).replace('_', '-'), (Gauge<Integer>)
                    () -> Collections.frequency(states(), state));
        }
        gauges.put("gpu.waiters", (Gauge<Integer>) () -> Leases.get().requests().size());
        return metrics(gauges);
    }

    private static Collection<State> states() {
        Map<Object, State> byCard = new HashMap<>();
        for (Computer computer : Jenkins.get().getComputers()) {
            Fleet.get().report(computer.getName()).ifPresent(report -> {
                for (Card card : report.inService().cards()) {
                    byCard.merge(
                            card.id() != null ? card.id() : new Object(),
                            stateOf(card, report.connected() && computer.isOnline()),
                            BinaryOperator.minBy(Comparator.<State>naturalOrder()));
                }
            });
        }
        return byCard.values();
    }

    private static State stateOf(Card card, boolean online) {
        CardState state = Leases.get().stateOf(card);
        if (!state.holders().isEmpty()) {
            return State.HELD;
        }
        if (OutOfService.get().contains(card)) {
            return State.OUT_OF_SERVICE;
        }
        if (!online) {
            return State.OFFLINE;
        }
        if (!card.usable()) {
            return State.FAULTY;
        }
        return state.crowding() == Crowding.FULL ? State.OCCUPIED : State.FREE;
    }
}
