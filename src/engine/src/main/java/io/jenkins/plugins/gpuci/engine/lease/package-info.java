/** Who holds which card, who is next, and the variables and container flags of a lease. */
package io.jenkins.plugins.gpuci.engine.lease;
