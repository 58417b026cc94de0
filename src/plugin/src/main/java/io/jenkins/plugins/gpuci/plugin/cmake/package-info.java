/** The steps behind the library's {@code cmakeProject}, {@code runCtest} and {@code buildOn}. They work on the agent. */
package io.jenkins.plugins.gpuci.plugin.cmake;
