/** A build's cells on its page, and a page for each. */
package io.jenkins.plugins.gpuci.plugin.cells.pages;
