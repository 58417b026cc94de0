/** Gets an agent from a cluster for each request that the fleet cannot serve, and leaves nothing of it behind. */
package io.jenkins.plugins.gpuci.plugin.clusters;
