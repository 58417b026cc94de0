/** What became of a cell, in which phase, and why. */
package io.jenkins.plugins.gpuci.engine.cell;
