/** Opens the caches for a cell or a CMake build, and decides what a build may do with them. */
package io.jenkins.plugins.gpuci.plugin.caches;
