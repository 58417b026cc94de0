/** How many compilers a build can run at once. */
package io.jenkins.plugins.gpuci.engine.cell.jobs;
