/** Runs the engine's installer on an agent, on behalf of a build. */
package io.jenkins.plugins.gpuci.plugin.tools;
