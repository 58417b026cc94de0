/** Watches, from outside, which cards the processes of each lease open. Start at {@code CardWatches}. */
package io.jenkins.plugins.gpuci.engine.card.watch;
