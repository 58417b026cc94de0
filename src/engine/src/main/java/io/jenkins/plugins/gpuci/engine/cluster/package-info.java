/** Decides what to ask a cluster for, and what its answers mean. */
package io.jenkins.plugins.gpuci.engine.cluster;
