/** Toolchains as Jenkins tools. */
package io.jenkins.plugins.gpuci.plugin.tools.installations;
