package io.jenkins.plugins.gpuci.engine.cell.placement;

import java.util.List;

/**
 * Where a build goes, and what it compiles for.
 *
 * @param agents a label expression for {@code node}, which is empty if any ordinary agent will do
 * @param cards a label expression for {@code withGpu}, which is empty if no card is needed
 * @param count how many cards
 * @param version the toolchain's, narrowed if a newer release would not run on these cards; null with no toolchain
 * @param architectures in CMake's spelling; none leaves the choice to the project
 * @param obstacle why no agent of those asked about will do, or null
 */
public record Placement(
        String agents, String cards, int count, String version, List<String> architectures, String obstacle) {
    public Placement on(String otherAgents) {
        return new Placement(otherAgents, cards, count, version, architectures, obstacle);
    }

    public Placement withoutObstacle() {
        return new Placement(agents, cards, count, version, architectures, null);
    }
}
