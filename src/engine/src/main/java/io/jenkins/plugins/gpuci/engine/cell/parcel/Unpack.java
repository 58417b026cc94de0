package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.cell.cmake.CompilerCache;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;

/** Replaces the current folder's files with a parcel's, and makes them name this agent's folders. */
public record Unpack() implements Operation.OnAgent {
    private interface FileEdit {
        void apply(Path file) throws IOException;
    }

    /** Answers with a doubt if tests may read the wrong files, or else with nothing. */
    @Override
    public String perform(BuildSite site) throws IOException {
        if (site.dryRun()) {
            return "";
        }
        Path workspace = Files.createDirectories(site.directory());
        for (Path entry : Folders.list(workspace)) {
            Folders.delete(entry);
        }
        ParcelArchive.Extracted contents = ParcelArchive.at(site).extract(workspace);
        PackingList listed = contents.listed();
        List<Origin> here = Origin.allAt(site);
        Moves moves = Moves.between(listed.origins(), here);
        // A test may run the build tool, whose rules name it.
        new CompilerCache(site).writeLauncher();

        boolean otherCmake = listed.cmake() != null && !listed.cmake().areThoseOf(site.host());
        for (String name : listed.texts()) {
            edit(workspace, name, file -> {
                String text = RawText.of(Files.readAllBytes(file));
                Syntax syntax = Syntax.of(Folders.name(file), text);
                if (otherCmake && syntax == Syntax.CMAKE) {
                    text = listed.cmake().withoutPaths(text, RawText::of);
                }
                Files.write(file, RawText.bytes(syntax.rewrite(text, moves)));
            });
        }
        LoaderPaths loader = new LoaderPaths(workspace, moves);
        for (Map.Entry<String, List<Elf.LoaderPath>> program : listed.programs().entrySet()) {
            edit(workspace, program.getKey(), file -> loader.repoint(file, program.getValue()));
        }
        for (Map.Entry<Path, String> link : contents.links().entrySet()) {
            Files.createSymbolicLink(link.getKey(), Path.of(RawText.decoded(moves.apply(RawText.of(link.getValue())))));
        }
        return new Caveats(listed, here, workspace, otherCmake).tell(site.log());
    }

    /** Keeps the time of a program, which build tools go by. Python must see that a module of its has changed. */
    private static void edit(Path workspace, String name, FileEdit edit) throws IOException {
        Path file = EntryNames.inside(workspace, name);
        int mode = Modes.of(file);
        FileTime modified = Files.getLastModifiedTime(file);
        Modes.set(file, mode | Modes.OWNER_ALL);
        edit.apply(file);
        Modes.set(file, mode);
        if (!name.endsWith(".py")) {
            Files.setLastModifiedTime(file, modified);
        }
    }
}
