package io.jenkins.plugins.gpuci.plugin.library;

import hudson.model.Node;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import io.jenkins.plugins.gpuci.engine.cell.placement.Demand;
import io.jenkins.plugins.gpuci.engine.cell.placement.Placement;
import io.jenkins.plugins.gpuci.plugin.fleet.CloudAgents;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** What a build has learnt of clouds' templates. Asked for the same labels, a cloud starts the same agent again. */
final class FutileTemplates {
    /** @param labels without the negated ones, among which are the names of agents that come and go */
    private record CloudOrder(Demand demand, Set<String> labels) {
        static CloudOrder of(Demand demand, String agents) throws GpuCiException {
            return new CloudOrder(demand, LabelExpression.parse(agents).named().collect(Collectors.toSet()));
        }
    }

    private static final Map<Run<?, ?>, Map<CloudOrder, String>> OBSTACLES =
            Collections.synchronizedMap(new WeakHashMap<>());

    private FutileTemplates() {}

    /** Notes that an agent will not do. */
    static void note(Run<?, ?> build, Demand demand, Node agent, String obstacle) throws GpuCiException {
        Optional<String> asked = CloudAgents.startedFor(agent);
        if (asked.isPresent()) {
            OBSTACLES
                    .computeIfAbsent(build, first -> new ConcurrentHashMap<>())
                    .put(CloudOrder.of(demand, asked.get()), obstacle);
        }
    }

    /** The placement, kept to the agents that are known to do if a cloud has failed it. Fails if there are none. */
    static Placement avoid(Run<?, ?> build, Demand demand, Placement placement) throws GpuCiException {
        Map<CloudOrder, String> obstacles = OBSTACLES.get(build);
        String obstacle = obstacles == null || placement.agents().isEmpty()
                ? null
                : obstacles.get(CloudOrder.of(demand, placement.agents()));
        if (obstacle == null) {
            return placement;
        }
        String others = Fleet.nodes().stream()
                .filter(node -> node.getNumExecutors() > 0 && KnownAgents.lasts(node))
                .map(node -> demand.on(KnownAgents.of(node)))
                .filter(there -> there.obstacle() == null)
                .map(Placement::agents)
                .collect(Collectors.joining(" || "));
        if (others.isEmpty()) {
            throw new GpuCiException(obstacle + " A cloud started it for this build, and would start the same again."
                    + " Give its template such cards, in the agent's own container, or declare labels that tell the"
                    + " templates apart, such as gpus-2-or-more or sm_90.");
        }
        return placement.on("(" + placement.agents() + ") && (" + others + ")");
    }
}
