package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Variables for build tools. A cell's {@code environment} wins, then what the Jenkinsfile chose, then the agent's own. */
public final class ToolVariables {
    /** Set by {@code gpuPipeline} to the names in a cell's {@code environment}. */
    private static final String CELLS_OWN = "GPU_CI_CELL_ENVIRONMENT";

    private final BuildSite site;
    private final Map<String, String> variables = new TreeMap<>();

    public ToolVariables(BuildSite site) {
        this.site = site;
    }

    /** @param chosen whether they follow from the Jenkinsfile's choice, and not from a default */
    public ToolVariables offer(Map<String, String> offered, boolean chosen) {
        List<String> cellsOwn = List.of(site.variable(CELLS_OWN).orElse("").split(" "));
        offered.forEach((name, value) -> {
            if (!cellsOwn.contains(name) && (chosen || site.variable(name).isEmpty())) {
                variables.put(name, value);
            }
        });
        return this;
    }

    public Map<String, String> toSet() {
        return new TreeMap<>(variables);
    }
}
