package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakePrograms;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Packs the current folder for another agent.
 *
 * @param build CMake's build folder, or null if tests may be anywhere in the workspace
 * @param leaveBehind Ant's patterns
 * @param image that of the cell's container, if it has one
 */
public record Pack(String build, List<String> leaveBehind, String image) implements Operation.OnAgent {
    /**
     * @param folder the archive's
     * @param build the build folder as any agent can name it
     */
    public record Packed(String folder, String build) {}

    @Override
    public Packed perform(BuildSite site) throws IOException {
        Path tested = site.resolve(build == null ? "" : build);
        if (!tested.startsWith(site.directory())) {
            throw new GpuCiException("Cannot carry the build folder " + tested
                    + " to another agent, as it is outside the workspace, " + site.directory() + ".");
        }
        if (!site.dryRun()) {
            pack(site, tested);
        }
        String folder = EntryNames.of(site.directory(), tested);
        return new Packed(ParcelArchive.at(site).folder().toString(), folder.isEmpty() ? "." : folder);
    }

    private void pack(BuildSite site, Path tested) throws IOException {
        Path workspace = site.directory();
        CmakePrograms cmake = CmakePrograms.gather(tested).orElse(null);
        Selection selection = Selection.at(site, leaveBehind);
        List<Path> entries = selection.entries();
        PackingList listed = new Inspection(
                        workspace,
                        Origin.allAt(site),
                        cmake,
                        Values.given(image).isPresent())
                .of(selection);
        ParcelArchive archive = ParcelArchive.at(site);
        archive.write(listed, workspace, entries);

        List<Path> files = entries.stream().filter(Files::isRegularFile).toList();
        site.log()
                .accept("Packed " + files.size() + " files for the tests: "
                        + Sizes.format(files.stream().mapToLong(Folders::size).sum()) + ", compressed to "
                        + Sizes.format(Files.size(archive.file())) + "."
                        + (selection.leftBehind() == 0 ? "" : " Left " + selection.leftBehind() + " behind."));
    }
}
