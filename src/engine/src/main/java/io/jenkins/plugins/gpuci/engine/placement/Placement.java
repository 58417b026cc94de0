package io.jenkins.plugins.gpuci.engine.placement;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where a build goes, and what it compiles for.
 *
 * @param agents a label expression for {@code node}, which is empty if any ordinary agent will do
 * @param cards a label expression for {@code withGpu}, which is empty if no card is needed
 * @param architectures in CMake's spelling; none leaves the choice to the project
 * @param obstacle why no agent of those asked about will do
 */
public record Placement(String agents, String cards, List<String> architectures, Optional<String> obstacle) {
    public Placement withoutObstacle() {
        return new Placement(agents, cards, architectures, Optional.empty());
    }

    /** The public form, as {@code gpuPlacement} returns it. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("agents", agents);
        map.put("cards", cards);
        map.put("architectures", new ArrayList<>(architectures));
        map.put("obstacle", obstacle.orElse(null));
        return map;
    }
}
