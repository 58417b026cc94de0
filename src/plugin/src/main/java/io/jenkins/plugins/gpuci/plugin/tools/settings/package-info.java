/** What an administrator decides about toolchains. */
package io.jenkins.plugins.gpuci.plugin.tools.settings;
