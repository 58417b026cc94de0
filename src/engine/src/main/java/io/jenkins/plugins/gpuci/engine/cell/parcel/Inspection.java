package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakePrograms;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads a parcel's files for what ties them to this agent. */
final class Inspection {
    /** A larger text is data. */
    private static final long LONGEST_TEXT = 16 << 20;

    private static final int START_BYTES = 4096;

    private final Path workspace;
    private final List<Origin> places;
    private final CmakePrograms cmake;
    private final boolean inImage;
    private final Moves origins;

    private final List<String> texts = new ArrayList<>();
    private final Map<String, List<Elf.LoaderPath>> programs = new TreeMap<>();
    private final Map<String, String> compiledPaths = new TreeMap<>();
    private final List<String> outsideLinks = new ArrayList<>();
    private final Set<String> buildFolders = new TreeSet<>();
    private final BuildInputs inputs = BuildInputs.none();

    /** @param cmake null without a build folder */
    Inspection(Path workspace, List<Origin> origins, CmakePrograms cmake, boolean inImage) {
        this.workspace = workspace;
        this.places = origins;
        this.cmake = cmake;
        this.inImage = inImage;
        this.origins = Moves.between(origins, origins);
    }

    PackingList of(Selection selection) throws IOException {
        for (Path entry : selection.entries()) {
            String name = EntryNames.of(workspace, entry);
            if (Files.isSymbolicLink(entry)) {
                if (Files.exists(entry) && EntryNames.targetOf(entry, workspace).isAbsolute()) {
                    outsideLinks.add(name);
                }
            } else if (Files.isRegularFile(entry)) {
                read(entry, name);
            }
        }
        return new PackingList(
                places,
                cmake,
                texts,
                programs,
                compiledPaths,
                outsideLinks,
                List.copyOf(buildFolders),
                inputs,
                selection.leftBehind());
    }

    private void read(Path file, String name) throws IOException {
        String fileName = Folders.name(file);
        if (fileName.equals(BuildToolWatch.CMAKE_CACHE) || fileName.equals(NinjaFolder.MANIFEST)) {
            buildFolders.add(EntryNames.of(workspace, Folders.parent(file)));
            addInputs(BuildToolWatch.toolOf(Folders.parent(file)).map(RawText::of).stream()
                    .toList());
        }
        String start = startOf(file);
        if (Elf.beginsLinked(start)) {
            readProgram(file, name);
        } else if (fileName.equals(NinjaDeps.FILE)) {
            addInputs(NinjaDeps.pathsIn(Files.readAllBytes(file)));
        } else if (!start.contains("\0") && (BuildInputs.areNamedIn(fileName) || Files.size(file) <= LONGEST_TEXT)) {
            readText(file, name);
        }
    }

    /** In an image, the files of that name on this agent are not the ones that were meant. */
    private void addInputs(Collection<String> rawPaths) throws IOException {
        for (String path : inImage ? List.<String>of() : rawPaths) {
            inputs.add(RawText.decoded(path), this::travelsAnyway);
        }
    }

    private boolean travelsAnyway(String path) {
        return origins.occurIn(RawText.of(path)) || cmake != null && path.startsWith(cmake.modules());
    }

    /** As {@link RawText}. */
    private static String startOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return RawText.of(in.readNBytes(START_BYTES));
        }
    }

    private void readProgram(Path file, String name) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            Elf program = new Elf(channel);
            List<Elf.LoaderPath> paths = program.loaderPaths().stream()
                    .filter(path -> origins.occurIn(path.text()))
                    .toList();
            if (!paths.isEmpty()) {
                programs.put(name, paths);
            }
            new CompiledPaths(places.get(0)).firstIn(program).ifPresent(path -> compiledPaths.put(name, path));
        }
    }

    private void readText(Path file, String name) throws IOException {
        String text = RawText.of(Files.readAllBytes(file));
        Set<String> named = BuildInputs.areNamedIn(Folders.name(file)) ? BuildInputs.pathsIn(text) : Set.of();
        addInputs(named);
        boolean namesScript = named.stream().map(RawText::decoded).anyMatch(inputs.scripts()::containsKey);
        boolean namesCmake = cmake != null
                && Syntax.of(Folders.name(file), text) == Syntax.CMAKE
                && !cmake.withoutPaths(text, RawText::of).equals(text);
        if (!text.contains("\0") && (namesCmake || namesScript || origins.occurIn(text))) {
            texts.add(name);
        }
    }
}
