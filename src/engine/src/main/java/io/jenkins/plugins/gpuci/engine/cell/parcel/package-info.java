/**
 * Carries a built workspace to the agent that tests it. Packing does
 * all the searching, so that unpacking, on the scarce agent, opens only
 * the files that it must change.
 */
package io.jenkins.plugins.gpuci.engine.cell.parcel;
