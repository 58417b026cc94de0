/** Everything that is detected on a machine, and the node labels that follow from it. */
package io.jenkins.plugins.gpuci.engine.card.inventory;
