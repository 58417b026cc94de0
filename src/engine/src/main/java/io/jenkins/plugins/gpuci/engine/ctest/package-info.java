/** Runs an unchanged CTest suite with each test on its own card, or under compute-sanitizer. */
package io.jenkins.plugins.gpuci.engine.ctest;
