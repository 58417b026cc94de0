/** The machine that the engine runs on: its processes, its files, and quoting for its shells. */
package io.jenkins.plugins.gpuci.engine.host;
