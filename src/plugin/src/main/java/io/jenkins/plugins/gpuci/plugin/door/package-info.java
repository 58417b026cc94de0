/** How the library reaches the engine, and runs the commands that the engine plans. */
package io.jenkins.plugins.gpuci.plugin.door;
