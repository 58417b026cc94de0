/** Runs agents as pods. Nothing here is loaded without the kubernetes plugin. */
package io.jenkins.plugins.gpuci.plugin.clusters.kubernetes;
