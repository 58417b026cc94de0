/** NVIDIA's cards, as {@code nvidia-smi} tells of them. */
package io.jenkins.plugins.gpuci.engine.card.nvidia;
