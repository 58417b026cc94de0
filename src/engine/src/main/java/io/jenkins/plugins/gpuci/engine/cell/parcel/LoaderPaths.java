package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Points a program's RPATH and RUNPATH at this agent's folders. A string cannot grow where it stands. */
final class LoaderPaths {
    /** Short ways to folders outside the workspace. */
    private static final String LINKS = ".gpu-ci";

    private final Path workspace;
    private final Moves moves;
    private final Map<Path, Path> links = new HashMap<>();

    LoaderPaths(Path workspace, Moves moves) {
        this.workspace = workspace;
        this.moves = moves;
    }

    void repoint(Path program, List<Elf.LoaderPath> paths) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(program.toFile(), "rw")) {
            for (Elf.LoaderPath path : paths) {
                Optional<String> fitted = fit(moves.apply(path.text()), path.text());
                if (fitted.isEmpty()) {
                    fitted = fit(relativeTo(program, path.text()), path.text());
                }
                file.seek(path.offset());
                file.write(RawText.bytes(fitted.orElseThrow(() -> tooShort(program, path))));
            }
        }
    }

    /** The linker lets a symbol's name share the end of a longer string, so what follows the last slash must stay. */
    private static Optional<String> fit(String wanted, String old) {
        int lastSlash = old.lastIndexOf('/');
        if (wanted.length() <= lastSlash) {
            return Optional.of(wanted + "\0".repeat(lastSlash + 1 - wanted.length()));
        }
        return Optional.of(wanted)
                .filter(text -> text.length() <= old.length() && text.endsWith(old.substring(lastSlash)))
                .map(text -> text.replaceFirst("/", "/".repeat(1 + old.length() - text.length())));
    }

    private String relativeTo(Path program, String list) throws IOException {
        List<String> entries = new ArrayList<>();
        for (String entry : list.split(":", -1)) {
            String moved = moves.apply(entry);
            if (moved.equals(entry)) {
                entries.add(entry);
            } else {
                Path place = Path.of(RawText.decoded(moved)).normalize();
                Path way = Folders.parent(program).relativize(place.startsWith(workspace) ? place : linkTo(place));
                entries.add(way.toString().isEmpty() ? "$ORIGIN" : "$ORIGIN/" + RawText.of(way.toString()));
            }
        }
        return String.join(":", entries);
    }

    private Path linkTo(Path place) throws IOException {
        if (!links.containsKey(place)) {
            Path link = Files.createDirectories(workspace.resolve(LINKS)).resolve(String.valueOf(links.size()));
            links.put(place, Files.createSymbolicLink(link, place));
        }
        return links.get(place);
    }

    private GpuCiException tooShort(Path program, Elf.LoaderPath path) {
        return new GpuCiException("Cannot move " + workspace.relativize(program) + ": it looks for libraries in "
                + RawText.decoded(path.text()) + ", and this agent's path does not fit in that one's place."
                + " Link it with a path relative to $ORIGIN, or build in a folder with a longer path.");
    }
}
