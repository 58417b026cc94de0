package io.jenkins.plugins.gpuci.plugin.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Need;

/** A freestyle job's build wrapper that needs cards before its build can start. */
public interface CardLeasingWrapper {
    Need need() throws GpuCiException;
}
