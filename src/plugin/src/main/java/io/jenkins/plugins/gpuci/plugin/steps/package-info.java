/** The ways for a build to ask for cards: Pipeline steps, a Declarative agent and a freestyle wrapper. */
package io.jenkins.plugins.gpuci.plugin.steps;
