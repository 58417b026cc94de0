/** What the forms and pages of several packages share. */
package io.jenkins.plugins.gpuci.plugin.forms;
