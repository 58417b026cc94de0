package io.jenkins.plugins.gpuci.engine.cell.placement;

import io.jenkins.plugins.gpuci.engine.lease.Machine;
import java.util.Optional;
import java.util.Set;

/**
 * A node that could take a build, online or not.
 *
 * @param name the label that it alone should have
 * @param exclusive whether it takes only the builds that ask for it
 * @param machine empty if it has never been probed
 */
public record Agent(String name, Set<String> labels, boolean exclusive, Optional<Machine> machine) {}
