/** Reads what a step was called with: the names of its options, and the shapes of their values. */
package io.jenkins.plugins.gpuci.engine.cell.options;
