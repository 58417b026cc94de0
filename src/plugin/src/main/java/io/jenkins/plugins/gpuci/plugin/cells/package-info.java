/** The cells of a build: their phases, why they ended, and their summary on its page. */
package io.jenkins.plugins.gpuci.plugin.cells;
