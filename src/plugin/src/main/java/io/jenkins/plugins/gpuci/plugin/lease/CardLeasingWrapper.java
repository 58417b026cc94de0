package io.jenkins.plugins.gpuci.plugin.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A freestyle job's build wrapper that needs cards before its build can start. */
@Restricted(NoExternalUse.class)
public interface CardLeasingWrapper {
    Need need() throws GpuCiException;
}
