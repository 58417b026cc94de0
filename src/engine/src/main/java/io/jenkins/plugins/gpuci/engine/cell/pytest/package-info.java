/** Plans and judges a run of pytest, which takes another round after a crash, and for tests that may be tried again. */
package io.jenkins.plugins.gpuci.engine.cell.pytest;
