package io.jenkins.plugins.gpuci.cli.support;

import io.jenkins.plugins.gpuci.engine.host.Host;

/** What a subcommand needs of the command above it. */
public interface HostedCommand {
    /** The machine to work on. */
    Host host();
}
