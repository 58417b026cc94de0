/** Plans and judges a run of CTest. */
package io.jenkins.plugins.gpuci.engine.cell.ctest;
