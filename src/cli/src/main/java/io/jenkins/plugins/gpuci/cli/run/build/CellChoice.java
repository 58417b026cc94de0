package io.jenkins.plugins.gpuci.cli.run.build;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Which cells a run is to run. */
public record CellChoice(boolean all, Set<String> names) {
    static final CellChoice NONE = new CellChoice(false, Set.of());

    /** With no name, all. */
    public static CellChoice of(List<String> names) {
        return new CellChoice(
                names.isEmpty(),
                new LinkedHashSet<>(names.stream().map(String::strip).toList()));
    }

    public boolean includes(String name) {
        return all || names.contains(name.strip());
    }

    /** What is wrong with it, for a pipeline that has these cells. */
    public Optional<String> mistake(Set<String> offered) {
        String remedy = offered.isEmpty()
                ? "This run has no cells; gpuPipeline and runCells make them."
                : offered.stream().collect(Collectors.joining("\n  ", "With these parameters, the cells are:\n  ", ""));
        return names.stream()
                .filter(name -> offered.stream().map(String::strip).noneMatch(name::equals))
                .findFirst()
                .map(name -> "There is no cell '" + name + "'. " + remedy);
    }
}
