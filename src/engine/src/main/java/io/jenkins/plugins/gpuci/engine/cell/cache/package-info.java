/** What one build leaves for the next: compiled objects and kernels, and the one path that lets them be found again. */
package io.jenkins.plugins.gpuci.engine.cell.cache;
