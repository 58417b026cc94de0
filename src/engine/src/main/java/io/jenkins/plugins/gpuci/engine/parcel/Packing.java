package io.jenkins.plugins.gpuci.engine.parcel;

import io.jenkins.plugins.gpuci.engine.cmake.BuildSite;
import io.jenkins.plugins.gpuci.engine.cmake.CmakePrograms;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Packs the current folder for another agent.
 *
 * @param tested the folder whose tests are going to run there
 */
record Packing(BuildSite site, Path tested) {
    /** Returns what to log. */
    List<String> pack() throws IOException {
        Path workspace = site.directory();
        List<String> notes = new ArrayList<>();
        CmakePrograms cmake = CmakePrograms.gather(tested).orElse(null);
        List<Path> entries = Selection.in(workspace, false);
        if (testsRunTheBuildTool(entries)) {
            entries = Selection.in(workspace, true);
            notes.add(
                    "Some tests run the build tool, so objects and static libraries travel too. The agent that tests"
                            + " needs the same compilers and build tool at the same paths, and a workspace with no space in its path.");
        }
        PackingList listed = new Inspection(workspace, Origin.allAt(site), cmake).of(entries);
        ParcelArchive archive = ParcelArchive.at(site);
        archive.write(listed, workspace, entries);

        List<Path> files = entries.stream().filter(Files::isRegularFile).toList();
        notes.add("Packed " + files.size() + " files for the tests: "
                + Sizes.format(files.stream().mapToLong(Folders::size).sum()) + ", compressed to "
                + Sizes.format(Files.size(archive.file())) + ".");
        return notes;
    }

    private boolean testsRunTheBuildTool(List<Path> entries) throws IOException {
        for (Path entry : entries) {
            if (entry.startsWith(tested) && Selection.hasBuildingTest(entry)) {
                return true;
            }
        }
        return false;
    }
}
