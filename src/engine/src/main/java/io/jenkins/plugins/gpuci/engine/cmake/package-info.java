/**
 * The commands that configure, build and test a CMake project, and what their results mean. Nothing here starts a
 * process: the library runs each {@link io.jenkins.plugins.gpuci.engine.cmake.CmakePlan} in durable shell steps.
 */
package io.jenkins.plugins.gpuci.engine.cmake;
