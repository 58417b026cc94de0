/** AMD's cards, as Linux, {@code hipInfo} and {@code rocminfo} tell of them. */
package io.jenkins.plugins.gpuci.engine.card.amd;
