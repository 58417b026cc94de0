/** Where the fleet's card-hours went: their record on disk, and its page. */
package io.jenkins.plugins.gpuci.plugin.usage.fleet;
