/** What shows that a cell used its toolchain and its cards, and what follows if nothing does. */
package io.jenkins.plugins.gpuci.engine.cell.evidence;
