/** What a vendor implements, and what it is given to do so. */
package io.jenkins.plugins.gpuci.engine.card.spi;
