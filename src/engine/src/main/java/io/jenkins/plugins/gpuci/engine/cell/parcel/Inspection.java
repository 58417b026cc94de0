package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakePrograms;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Reads a parcel's files for what ties them to this agent. */
final class Inspection {
    /** A larger text is data. */
    private static final long LONGEST_TEXT = 16 << 20;

    private static final int START_BYTES = 4096;

    private final Path workspace;
    private final PackingList listed;
    private final Moves origins;

    /** @param cmake null without a build folder */
    Inspection(Path workspace, List<Origin> origins, CmakePrograms cmake) {
        this.workspace = workspace;
        this.origins = Moves.between(origins, origins);
        listed =
                new PackingList(origins, cmake, new ArrayList<>(), new TreeMap<>(), new TreeMap<>(), new ArrayList<>());
    }

    PackingList of(List<Path> entries) throws IOException {
        for (Path entry : entries) {
            String name = EntryNames.of(workspace, entry);
            if (Files.isSymbolicLink(entry)) {
                if (Files.exists(entry) && EntryNames.targetOf(entry, workspace).isAbsolute()) {
                    listed.outsideLinks().add(name);
                }
            } else if (Files.isRegularFile(entry)) {
                String start = startOf(entry);
                if (Elf.begins(start)) {
                    readProgram(entry, name);
                } else if (!start.contains("\0") && Files.size(entry) <= LONGEST_TEXT) {
                    readText(entry, name);
                }
            }
        }
        return listed;
    }

    /** As {@link RawText}. */
    static String startOf(Path file) throws IOException {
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
                listed.programs().put(name, paths);
            }
            new CompiledPaths(listed.origins().get(0)).firstIn(program).ifPresent(path -> listed.compiledPaths()
                    .put(name, path));
        }
    }

    private void readText(Path file, String name) throws IOException {
        String text = RawText.of(Files.readAllBytes(file));
        boolean namesCmake = listed.cmake() != null
                && Syntax.of(Folders.name(file), text) == Syntax.CMAKE
                && !listed.cmake().withoutPaths(text, RawText::of).equals(text);
        if (!text.contains("\0") && (namesCmake || origins.occurIn(text))) {
            listed.texts().add(name);
        }
    }
}
