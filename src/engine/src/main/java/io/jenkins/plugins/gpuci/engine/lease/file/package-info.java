/** The command line's leases, which the processes of one machine agree on through a shared folder. */
package io.jenkins.plugins.gpuci.engine.lease.file;
