/** The cells of a build: their phases, logs and tests, why they ended, and running one again. */
package io.jenkins.plugins.gpuci.plugin.cells;
