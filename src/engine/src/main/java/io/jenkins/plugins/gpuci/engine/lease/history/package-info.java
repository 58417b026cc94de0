/** Where a fleet's card-hours went: metering leases, their sums by hour and by day, and the files that keep them. */
package io.jenkins.plugins.gpuci.engine.lease.history;
