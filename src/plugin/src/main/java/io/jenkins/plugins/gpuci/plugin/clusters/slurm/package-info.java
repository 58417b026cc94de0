/** Runs agents as Slurm's batch jobs. */
package io.jenkins.plugins.gpuci.plugin.clusters.slurm;
