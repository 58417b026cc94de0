/** Agents that someone started inside a Slurm job. Those of a cluster in the settings are left to that cluster. */
package io.jenkins.plugins.gpuci.plugin.slurmagents;
