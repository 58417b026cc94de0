/** Plans the commands that configure and build a CMake project. The library runs them in durable shell steps. */
package io.jenkins.plugins.gpuci.engine.cell.cmake;
