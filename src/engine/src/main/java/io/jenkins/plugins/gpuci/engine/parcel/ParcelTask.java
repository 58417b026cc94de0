package io.jenkins.plugins.gpuci.engine.parcel;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cmake.BuildSite;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Folders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * One thing that the library asks for around {@code stash} and {@code unstash}. Each is safe to repeat.
 *
 * @param task {@code pack} or {@code unpack} the current folder, or {@code clear} the archive's own
 * @param name tells the parcel from the build's others
 * @param build CMake's build folder, or null
 */
public record ParcelTask(String task, String name, String build) {
    /** Adds to {@link #describe} the {@code notes} to log, and a {@code doubt} if tests may read the wrong files. */
    public Map<String, Object> perform(BuildSite site) throws IOException {
        Map<String, Object> answer = describe(site);
        switch (task) {
            case "pack" -> answer.put("notes", new Packing(site, buildFolder(site)).pack());
            case "unpack" -> answer.putAll(new Unpacking(site).unpack().toMap());
            case "clear" -> Folders.delete(ParcelArchive.at(site).folder());
            default -> throw new GpuCiException("There is no task '" + task + "'. Use pack, unpack or clear.");
        }
        return answer;
    }

    /** The archive's {@code folder}, the name of its {@code stash}, and the {@code build} folder on any agent. */
    public Map<String, Object> describe(BuildSite site) throws GpuCiException {
        Map<String, Object> answer = new HashMap<>();
        answer.put("folder", ParcelArchive.at(site).folder().toString());
        // A cell's name may hold characters that Jenkins refuses in a stash's.
        answer.put("stash", "gpu-ci-" + UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)));
        answer.put("notes", new ArrayList<>());
        if (build != null) {
            String folder = EntryNames.of(site.directory(), buildFolder(site));
            answer.put("build", folder.isEmpty() ? "." : folder);
        }
        return answer;
    }

    /** Without one, tests may be anywhere in the workspace. */
    private Path buildFolder(BuildSite site) throws GpuCiException {
        Path folder = site.directory().resolve(build == null ? "" : build).normalize();
        if (!folder.startsWith(site.directory())) {
            throw new GpuCiException("Cannot carry the build folder " + folder
                    + " to another agent, as it is outside the workspace, " + site.directory() + ".");
        }
        return folder;
    }
}
