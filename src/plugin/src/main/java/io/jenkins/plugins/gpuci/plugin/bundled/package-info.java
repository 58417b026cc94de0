/** The shared library that the plugin carries, so that installing the plugin is enough. */
package io.jenkins.plugins.gpuci.plugin.bundled;
