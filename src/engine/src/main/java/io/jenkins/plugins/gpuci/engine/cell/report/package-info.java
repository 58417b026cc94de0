/** Test reports: read as a stream, whatever their size, and written small and truthful. */
package io.jenkins.plugins.gpuci.engine.cell.report;
