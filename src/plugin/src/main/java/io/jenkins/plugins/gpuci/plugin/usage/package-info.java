/** What a build used, kept with the build. */
package io.jenkins.plugins.gpuci.plugin.usage;
