package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import io.jenkins.plugins.gpuci.engine.cell.options.Shape;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.cell.placement.PlacementOptions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The cells that a call of {@code runCells} runs. */
public record PlanCells(RunCellsOptions options) implements Operation.Anywhere {
    /**
     * @param cell the Jenkinsfile's own map
     * @param label the whole of what its agent must match, which may be a name that is no expression, or null
     * @param placement or else what the agent must be, or null
     */
    public record CellBody(Object body, Map<?, ?> cell, String label, PlacementOptions placement) {}

    @Override
    public Schedule perform() throws GpuCiException {
        if (options.cells().stream().anyMatch(cell -> text(cell, "name") == null)) {
            throw new GpuCiException("runCells takes cells as a list of maps, each with a name, not "
                    + Values.shown(options.cells()) + ".");
        }
        Collection<String> platforms = platforms();
        List<Schedule.Slot> entries = new ArrayList<>();
        for (Map<?, ?> cell : options.cells()) {
            CellBody work = workOf(cell);
            if (text(cell, "os") == null || platforms.contains(text(cell, "os"))) {
                boolean allowed =
                        (Boolean) Options.one("runCells", "allowFailure", Shape.FLAG, cell.get("allowFailure"), false);
                entries.add(new Schedule.Slot(cell.get("name").toString(), allowed, Map.of(), work));
            }
        }
        return Schedule.of(entries, options.failFast(), options.maxParallel());
    }

    private CellBody workOf(Map<?, ?> cell) throws GpuCiException {
        Map<?, ?> placement =
                (Map<?, ?>) Options.one("runCells", "placement", Shape.MAP, cell.get("placement"), Map.of());
        if (text(cell, "os") == null && placement.isEmpty()) {
            return new CellBody(options.body(), cell, text(cell, "label"), null);
        }
        Map<String, Object> demand = Options.byName(placement.isEmpty() ? Map.of("gpus", 0) : placement);
        Stream.of("os", "label")
                .filter(key -> text(cell, key) != null)
                .forEach(key -> demand.put(key, text(cell, key)));
        PlacementOptions placed = Options.bind("The cell " + text(cell, "name"), PlacementOptions.class, demand);
        placed.demand();
        return new CellBody(options.body(), cell, null, placed);
    }

    private Collection<String> platforms() throws GpuCiException {
        List<String> offered = options.cells().stream()
                .map(cell -> text(cell, "os"))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        if (options.platforms() == null) {
            return offered;
        }
        List<String> wanted = Values.names(options.platforms()).stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        if (wanted.isEmpty() || !offered.containsAll(wanted)) {
            throw new GpuCiException("Cannot build the platforms " + Values.shown(options.platforms())
                    + ". Choose one or more of: " + String.join(", ", offered) + ".");
        }
        return wanted;
    }

    /** Null if the cell does not give it. */
    private static String text(Map<?, ?> cell, String key) {
        return Values.stripped(cell.get(key));
    }
}
