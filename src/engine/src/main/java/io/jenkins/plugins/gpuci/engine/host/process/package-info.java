/** Which processes a lease started, and how they are ended. */
package io.jenkins.plugins.gpuci.engine.host.process;
