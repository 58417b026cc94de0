package io.jenkins.plugins.gpuci.plugin.cells.pages;

import hudson.model.Run;
import io.jenkins.plugins.gpuci.plugin.cells.CellAddresses;
import io.jenkins.plugins.gpuci.plugin.cells.CellSummary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** All of a build's cells at one moment. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class Board {
    private final List<CellView> cells = new ArrayList<>();
    private final boolean building;

    Board(Run<?, ?> run) {
        building = run.isBuilding();
        long now = System.currentTimeMillis();
        for (Map.Entry<CellSummary.Entry, String> each : CellAddresses.of(run).entrySet()) {
            cells.add(new CellView(run, each.getKey(), each.getValue(), now));
        }
    }

    @Exported
    public boolean isBuilding() {
        return building;
    }

    /** Failures first. */
    @Exported(inline = true)
    public List<CellView> getCells() {
        return cells.stream()
                .sorted(Comparator.comparing(CellView::getStanding))
                .toList();
    }

    /** Such as "2 failed, 58 passed". */
    public String getTally() {
        return cells.stream()
                .collect(Collectors.groupingBy(CellView::getStanding, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(each -> each.getValue() + " " + each.getKey().words)
                .collect(Collectors.joining(", "));
    }

    public TimeAxis getAxis() {
        return new TimeAxis(cells);
    }

    public List<Grid> getGrids() {
        return Grid.among(cells);
    }
}
