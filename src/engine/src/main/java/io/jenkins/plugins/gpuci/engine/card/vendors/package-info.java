/** Asks every vendor what cards a machine has, what is on them, and how a lease shows them to a build. */
package io.jenkins.plugins.gpuci.engine.card.vendors;
