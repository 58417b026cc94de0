/** The Pipeline steps that run a block with a toolchain. */
package io.jenkins.plugins.gpuci.plugin.tools.steps;
