/** The parameters and properties that {@code gpuPipeline} gives a job, and the values that a build gets for them. */
package io.jenkins.plugins.gpuci.plugin.parameters;
