/** What a compiler can build for: which release has which target, and which card runs it. */
package io.jenkins.plugins.gpuci.engine.card.architecture;
