package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** What a parcel calls the files of a workspace, and where its links lead. */
final class EntryNames {
    private EntryNames() {}

    /** Refuses a name that Java cannot decode, which would arrive as another. */
    static String of(Path workspace, Path file) throws GpuCiException {
        String name = Folders.slashed(workspace.relativize(file));
        if (!pathOf(workspace, name).equals(file)) {
            throw unspeakable(name);
        }
        return name;
    }

    /** A relative link that leaves the workspace would lead somewhere else from another. */
    static Path targetOf(Path link, Path workspace) throws IOException {
        Path target = Files.readSymbolicLink(link);
        Path fromWorkspace = workspace.relativize(Folders.parent(link)).resolve(target);
        return fromWorkspace.normalize().startsWith("..")
                ? workspace.toRealPath().resolve(fromWorkspace).normalize()
                : target;
    }

    /** Refuses a name that leaves the workspace, or whose folder the parcel did not bring. */
    static Path inside(Path workspace, String name) throws GpuCiException {
        Path path = pathOf(workspace, name).normalize();
        Path folder = path.resolveSibling("");
        if (!folder.startsWith(workspace)
                || !(folder.equals(workspace) || Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS))) {
            throw new GpuCiException("The parcel is damaged: " + name + " has no place in the workspace.");
        }
        return path;
    }

    private static Path pathOf(Path workspace, String name) throws GpuCiException {
        try {
            return workspace.resolve(name);
        } catch (InvalidPathException unmappable) {
            throw unspeakable(name);
        }
    }

    private static GpuCiException unspeakable(String name) {
        return new GpuCiException("Cannot carry " + name + ", as its name is not in this agent's encoding."
                + " Name it in UTF-8, and start the agent with LANG=C.UTF-8.");
    }
}
