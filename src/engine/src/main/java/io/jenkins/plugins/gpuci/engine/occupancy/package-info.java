/** What is using a card's memory, whether or not it has a lease. */
package io.jenkins.plugins.gpuci.engine.occupancy;
