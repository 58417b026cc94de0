/** Connects the engine's scheduler to Jenkins's queue, builds and disk. */
package io.jenkins.plugins.gpuci.plugin.lease;
