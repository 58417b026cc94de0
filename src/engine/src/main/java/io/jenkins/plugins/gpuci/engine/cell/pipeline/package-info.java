/** Turns a call of {@code gpuPipeline}, and a build's parameters, into the cells to run. */
package io.jenkins.plugins.gpuci.engine.cell.pipeline;
