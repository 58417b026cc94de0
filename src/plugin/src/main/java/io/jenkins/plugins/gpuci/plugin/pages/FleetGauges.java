package io.jenkins.plugins.gpuci.plugin.pages;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Metric;
import com.codahale.metrics.MetricSet;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import jenkins.metrics.api.MetricProvider;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Cards by state, and waiters, where the Metrics plugin is installed. */
@Extension(optional = true)
@Restricted(NoExternalUse.class)
public final class FleetGauges extends MetricProvider {
    @NonNull
    @Override
    public MetricSet getMetricSet() {
        Map<String, Metric> gauges = new HashMap<>();
        for (CardStatus status : CardStatus.values()) {
            gauges.put("gpu.cards." + status.name().toLowerCase(Locale.ROOT).replace('_', '-'), (Gauge<Integer>)
                    () -> totals().count(status));
        }
        gauges.put(
                "gpu.waiters", (Gauge<Integer>) () -> Leases.view().requests().size());
        return metrics(gauges);
    }

    /** Of the whole fleet, whoever reads the gauges. */
    private static Totals totals() {
        try (ACLContext ignored = ACL.as2(ACL.SYSTEM2)) {
            return new Totals(NodeView.withCardsOrProblems());
        }
    }
}
