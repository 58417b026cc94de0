/** What the forms of several packages share. */
package io.jenkins.plugins.gpuci.plugin.forms;
