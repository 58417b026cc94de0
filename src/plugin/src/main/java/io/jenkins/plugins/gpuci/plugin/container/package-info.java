/** Toolchains and cards in containers. Docker Pipeline and the Kubernetes plugin are not needed to load it. */
package io.jenkins.plugins.gpuci.plugin.container;
