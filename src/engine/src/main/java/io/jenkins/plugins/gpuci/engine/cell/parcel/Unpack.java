package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakePrograms;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Os;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Replaces the current folder's files with a parcel's, and makes them name this agent's folders. */
public record Unpack() implements Operation.OnAgent {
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
        Moves moves = Moves.between(listed.origins(), here).and(listed.inputs().supplyScripts(workspace));

        boolean otherCmake = listed.cmake() != null && !listed.cmake().areThoseOf(site.host());
        List<Path> buildFolders = new ArrayList<>();
        for (String name : listed.buildFolders()) {
            buildFolders.add(name.isEmpty() ? workspace : EntryNames.inside(workspace, name));
        }
        List<NinjaFolder> moved = new ArrayList<>();
        for (Path folder : moves.changeNothing() ? List.<Path>of() : buildFolders) {
            moved.add(NinjaFolder.read(folder));
        }
        for (String name : moves.changeNothing() && !otherCmake ? List.<String>of() : listed.texts()) {
            rewrite(EntryNames.inside(workspace, name), moves, otherCmake ? listed.cmake() : null);
        }
        for (NinjaFolder ninja : moved) {
            ninja.follow(moves, site.log());
            MesonPickles.follow(ninja.folder(), moves);
        }
        LoaderPaths loader = new LoaderPaths(workspace, moves);
        for (Map.Entry<String, List<Elf.LoaderPath>> program : listed.programs().entrySet()) {
            Path file = EntryNames.inside(workspace, program.getKey());
            Edits.of(file, () -> loader.repoint(file, program.getValue()));
        }
        for (Map.Entry<Path, String> link : contents.links().entrySet()) {
            Files.createSymbolicLink(link.getKey(), Path.of(RawText.decoded(moves.apply(RawText.of(link.getValue())))));
        }
        for (Map.Entry<Path, FileTime> folder : contents.folders().entrySet()) {
            Files.setLastModifiedTime(folder.getKey(), folder.getValue());
        }

        Caveats caveats = new Caveats(listed, here, workspace, otherCmake);
        String doubt = caveats.tell(site.log());
        watchBuildTools(site, buildFolders, caveats.forBuildTools(moves));
        return doubt;
    }

    /** @param absentCmake the first agent's, or null if this one has the same */
    private static void rewrite(Path file, Moves moves, CmakePrograms absentCmake) throws IOException {
        String name = Folders.name(file);
        Edits.ofText(file, text -> {
            Syntax syntax = Syntax.of(name, text);
            boolean namesCmake = absentCmake != null && syntax == Syntax.CMAKE;
            return syntax.rewrite(namesCmake ? absentCmake.withoutPaths(text, RawText::of) : text, moves);
        });
        // Python would take the module for the one that it compiled, if the length is the same too.
        if (name.endsWith(".py")) {
            for (Path compiled : Folders.list(file.resolveSibling("__pycache__"))) {
                if (Folders.name(compiled).startsWith(name.replaceFirst("py$", ""))) {
                    Folders.delete(compiled);
                }
            }
        }
    }

    private static void watchBuildTools(BuildSite site, List<Path> buildFolders, Optional<String> trouble)
            throws IOException {
        BuildToolWatch watch = BuildToolWatch.at(site);
        site.clear(watch.folder());
        if (trouble.isPresent()) {
            site.log().accept(trouble.get());
            for (Path folder : site.host().os() == Os.WINDOWS ? List.<Path>of() : buildFolders) {
                watch.watch(folder, trouble.get());
            }
        }
    }
}
