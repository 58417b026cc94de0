/** What Docker or Podman must be told, to give a container a lease's cards and the toolchains in use. */
package io.jenkins.plugins.gpuci.engine.cell.container;
