/** What a build used and how hard, measured on its agents and kept with the build. */
package io.jenkins.plugins.gpuci.plugin.usage;
