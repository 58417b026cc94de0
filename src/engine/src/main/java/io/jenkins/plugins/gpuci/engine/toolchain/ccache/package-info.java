/** The release of ccache that gpu-ci brings. */
package io.jenkins.plugins.gpuci.engine.toolchain.ccache;
