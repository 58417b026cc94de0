package io.jenkins.plugins.gpuci.plugin.lease;

import io.jenkins.plugins.gpuci.engine.card.vendors.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.util.List;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Shows a build its cards, and marks what it starts as the lease's, this controller's and this start's. */
@Restricted(NoExternalUse.class)
public final class LeasedBuildVariables {
    private LeasedBuildVariables() {}

    public static void addTo(Map<String, String> environment, Lease lease) {
        environment.putAll(LeaseEnvironment.of(lease.cards()));
        for (String id : List.of(LeaseIds.ofController(), LeaseIds.ofThisStart(), lease.id())) {
            environment.put(
                    LeaseMark.VARIABLE, LeaseMark.adding(LeaseMark.of(id), environment.get(LeaseMark.VARIABLE)));
        }
    }
}
