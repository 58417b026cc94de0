/** Speaks to Slurm through its commands. Their plain output is read, since JSON's form changes with each release. */
package io.jenkins.plugins.gpuci.engine.cluster.slurm;
