/** The steps behind the library's {@code cmakeProject} and {@code runCtest}. They work on the agent. */
package io.jenkins.plugins.gpuci.plugin.cmake;
