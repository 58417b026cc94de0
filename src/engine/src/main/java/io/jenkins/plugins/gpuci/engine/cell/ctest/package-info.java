/** Plans and judges a run of CTest, with each test on its own card or under compute-sanitizer if that is asked for. */
package io.jenkins.plugins.gpuci.engine.cell.ctest;
