package io.jenkins.plugins.gpuci.plugin.cells.pages;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The cells of a matrix of two axes.
 *
 * @param down the axis with more values, which makes the rows
 */
@Restricted(NoExternalUse.class)
public record Grid(String down, String across, List<CellView> cells) {
    static List<Grid> among(List<CellView> cells) {
        Map<List<String>, List<CellView>> byAxes = cells.stream()
                .filter(cell -> cell.getAxes().size() == 2)
                .collect(Collectors.groupingBy(
                        cell -> List.copyOf(cell.getAxes().keySet()), LinkedHashMap::new, Collectors.toList()));
        List<Grid> grids = new ArrayList<>();
        byAxes.forEach((axes, own) -> {
            Grid grid = new Grid(axes.get(0), axes.get(1), own);
            boolean wide =
                    grid.valuesOf(grid.across).size() > grid.valuesOf(grid.down).size();
            grids.add(wide ? new Grid(grid.across, grid.down, own) : grid);
        });
        return grids;
    }

    /** In the matrix's own order, which its fullest line has even where others lack a cell. */
    public List<String> valuesOf(String axis) {
        String other = axis.equals(down) ? across : down;
        Map<String, Long> lengths = cells.stream()
                .collect(Collectors.groupingBy(cell -> cell.getAxes().get(other), Collectors.counting()));
        return cells.stream()
                .sorted(Comparator.comparing(cell -> -lengths.get(cell.getAxes().get(other))))
                .map(cell -> cell.getAxes().get(axis))
                .distinct()
                .toList();
    }

    /** None where the matrix excludes it, and several if the build ran it several times. */
    public List<CellView> at(String row, String column) {
        return cells.stream()
                .filter(cell -> cell.getAxes().equals(Map.of(down, row, across, column)))
                .toList();
    }
}
