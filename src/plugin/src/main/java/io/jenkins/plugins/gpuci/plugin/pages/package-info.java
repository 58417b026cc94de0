/** The fleet and node pages, which are also the remote API. They show each user only the builds that they may see. */
package io.jenkins.plugins.gpuci.plugin.pages;
