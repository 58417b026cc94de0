/** The one way from the library into the engine, for the plugin and the local runner alike. */
package io.jenkins.plugins.gpuci.engine.cell.door;
