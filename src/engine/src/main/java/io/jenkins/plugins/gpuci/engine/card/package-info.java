/** What a card is, its health, and what is using its memory. */
package io.jenkins.plugins.gpuci.engine.card;
