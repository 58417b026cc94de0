/** Asks every vendor what cards a machine has, and what is on them. */
package io.jenkins.plugins.gpuci.engine.card.probe;
