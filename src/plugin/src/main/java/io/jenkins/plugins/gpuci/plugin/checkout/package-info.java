/** What the library adds to the git plugin's checkout. */
package io.jenkins.plugins.gpuci.plugin.checkout;
