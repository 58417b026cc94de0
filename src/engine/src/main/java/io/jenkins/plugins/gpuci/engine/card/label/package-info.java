/** Label expressions, by which a request names the cards that will do. */
package io.jenkins.plugins.gpuci.engine.card.label;
