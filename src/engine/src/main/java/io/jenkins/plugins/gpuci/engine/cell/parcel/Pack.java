package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakePrograms;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/**
 * Packs the current folder for another agent.
 *
 * @param build CMake's build folder, or null if tests may be anywhere in the workspace
 */
public record Pack(String build) implements Operation.OnAgent {
    /**
     * @param folder the archive's
     * @param stash a name that no other parcel has
     * @param build the build folder as any agent can name it
     */
    public record Packed(String folder, String stash, String build) {}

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
        return new Packed(
                ParcelArchive.at(site).folder().toString(),
                "gpu-ci-" + UUID.randomUUID(),
                folder.isEmpty() ? "." : folder);
    }

    private static void pack(BuildSite site, Path tested) throws IOException {
        Path workspace = site.directory();
        CmakePrograms cmake = CmakePrograms.gather(tested).orElse(null);
        List<Path> entries = Selection.in(workspace, false);
        if (testsRunTheBuildTool(tested, entries)) {
            entries = Selection.in(workspace, true);
            site.log()
                    .accept(
                            "Some tests run the build tool, so objects and static libraries travel too. The agent that tests"
                                    + " needs the same compilers and build tool at the same paths, and a workspace with no space in its path.");
        }
        PackingList listed = new Inspection(workspace, Origin.allAt(site), cmake).of(entries);
        ParcelArchive archive = ParcelArchive.at(site);
        archive.write(listed, workspace, entries);

        List<Path> files = entries.stream().filter(Files::isRegularFile).toList();
        site.log()
                .accept("Packed " + files.size() + " files for the tests: "
                        + Sizes.format(files.stream().mapToLong(Folders::size).sum()) + ", compressed to "
                        + Sizes.format(Files.size(archive.file())) + ".");
    }

    private static boolean testsRunTheBuildTool(Path tested, List<Path> entries) throws IOException {
        for (Path entry : entries) {
            if (entry.startsWith(tested) && Selection.hasBuildingTest(entry)) {
                return true;
            }
        }
        return false;
    }
}
