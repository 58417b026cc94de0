package io.jenkins.plugins.gpuci.engine.cell.parcel;

import static java.util.stream.Collectors.joining;

import io.jenkins.plugins.gpuci.engine.cell.cache.CellWorkspace;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Says what an unpacked parcel still owes to the agent that built it. */
record Caveats(PackingList listed, List<Origin> here, Path workspace, boolean otherCmake) {
    private static final int NAMED = 5;

    /** Returns what is worse than a note, or nothing. */
    String tell(Consumer<String> log) throws IOException {
        Origin first = listed.origins().get(0);
        log.accept("Unpacked what was built in " + first.path() + " into " + workspace + ".");
        listed.origins().forEach(origin -> toolchainNote(origin).ifPresent(log));

        if (otherCmake) {
            log.accept("It was configured by " + listed.cmake().cmake() + ", with the modules in "
                    + listed.cmake().modules()
                    + ". The CTest on PATH runs it here, and may fail if it is an older release.");
        }

        List<String> broken = new ArrayList<>();
        for (String link : listed.outsideLinks()) {
            if (!Files.exists(workspace.resolve(link))) {
                broken.add(link + " (" + Files.readSymbolicLink(workspace.resolve(link)) + ")");
            }
        }
        if (!broken.isEmpty()) {
            log.accept(
                    "These links lead to files that this agent lacks, or that did not travel: " + some(broken) + ".");
        }

        List<String> missing = new ArrayList<>();
        List<String> foreign = new ArrayList<>();
        for (Map.Entry<String, String> compiled : listed.compiledPaths().entrySet()) {
            File path = new File(compiled.getValue());
            if (!path.getCanonicalFile().toPath().startsWith(workspace.toRealPath())) {
                (path.exists() ? foreign : missing).add(compiled.getKey() + " (" + path + ")");
            }
        }
        if (!missing.isEmpty()) {
            log.accept(compiledInto(missing) + " A test that opens such a path will not find it." + remedy());
        }
        if (!first.path().equals(Folders.slashed(workspace)) && CellWorkspace.isTaken(first.path())) {
            return "This was built in " + first.path()
                    + ", where this agent sees another build's files, which a test may"
                    + " read through __FILE__. Keep each agent's root out of the other's sight.";
        }
        return foreign.isEmpty()
                ? ""
                : compiledInto(foreign) + " This agent has other files there, which a test may read." + remedy();
    }

    /** Why a build tool may fail here where it would not have on the first agent. */
    Optional<String> forBuildTools(Moves moves) {
        List<String> causes = new ArrayList<>();
        List<String> lacking = listed.inputs().lacking(moves);
        if (!lacking.isEmpty()) {
            causes.add("This agent lacks " + some(lacking) + ": install what is missing, or use an image.");
        }
        if (listed.leftBehind() > 0) {
            causes.add("Some files did not travel: take those that it needs out of leaveBehind.");
        }
        moves.unquotedInRules()
                .ifPresent(path -> causes.add("Its rules do not quote " + path + ": give this agent a plainer root."));
        return causes.isEmpty() || listed.buildFolders().isEmpty()
                ? Optional.empty()
                : Optional.of("If tests run the build tool, it may fail here. " + String.join(" ", causes));
    }

    private Optional<String> toolchainNote(Origin built) {
        Optional<Origin> now = here.stream()
                .filter(origin -> origin.toolchain() == built.toolchain())
                .findFirst();
        if (now.isPresent()) {
            return now.filter(origin -> !origin.version().equals(built.version()))
                    .map(origin -> "It was built with " + built + ", and is tested with " + origin + ".");
        }
        boolean loadedFrom = listed.programs().values().stream()
                .flatMap(List::stream)
                .anyMatch(path -> built.distinctive().map(RawText::of).anyMatch(path.text()::contains));
        return loadedFrom
                ? Optional.of("Its programs look for libraries in " + built + ", which is not set up on this agent."
                        + " If that is the host compiler, name it with hostCompiler.")
                : Optional.empty();
    }

    private static String compiledInto(List<String> programs) {
        return "A path into the first workspace is compiled into " + some(programs) + ", and cannot move.";
    }

    private static String remedy() {
        return " Give it to the test as an argument, a variable or its working directory instead.";
    }

    private static String some(List<String> names) {
        return names.stream().limit(NAMED).collect(joining(", "))
                + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "");
    }
}
