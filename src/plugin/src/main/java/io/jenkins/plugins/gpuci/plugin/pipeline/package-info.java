/** What this plugin's steps have in common as steps of Pipeline. */
package io.jenkins.plugins.gpuci.plugin.pipeline;
