/** The masks and container flags that show a build its cards and no others. */
package io.jenkins.plugins.gpuci.engine.visibility;
