/** How hard leased cards work: reading the drivers, and what the readings say of one lease. */
package io.jenkins.plugins.gpuci.engine.card.sampling;
