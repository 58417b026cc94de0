/** What cards a machine has, their health and their labels. */
package io.jenkins.plugins.gpuci.engine.gpu;
