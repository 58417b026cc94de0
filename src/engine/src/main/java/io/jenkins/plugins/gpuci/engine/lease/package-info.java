/** Who holds which card, and who is next. */
package io.jenkins.plugins.gpuci.engine.lease;
