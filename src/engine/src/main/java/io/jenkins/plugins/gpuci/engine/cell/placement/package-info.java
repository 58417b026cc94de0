/** Decides where a build may run, which cards its tests may lease, and what it compiles for. */
package io.jenkins.plugins.gpuci.engine.cell.placement;
