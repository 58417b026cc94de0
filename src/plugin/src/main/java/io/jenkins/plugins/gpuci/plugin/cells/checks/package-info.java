/** A check for each cell, on whichever host the Checks API has a publisher for. */
package io.jenkins.plugins.gpuci.plugin.cells.checks;
