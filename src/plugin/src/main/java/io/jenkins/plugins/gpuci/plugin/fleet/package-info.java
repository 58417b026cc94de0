/** What is known of each node's cards: probes, labels and the administrator's settings. */
package io.jenkins.plugins.gpuci.plugin.fleet;
