package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A folder that a build's files may name, and that another agent has elsewhere.
 *
 * @param toolchain whose home it is, or null for the workspace
 * @param spellings with forward slashes: as the build was told it, then with links resolved
 */
record Origin(Kind toolchain, String version, List<String> spellings) {
    /** A distribution's toolchain shares its home with everything else. */
    private static final Set<String> SYSTEM = Set.of("/", "/usr", "/usr/local");

    /** The workspace, then the enclosing toolchains. */
    static List<Origin> allAt(BuildSite site) throws IOException {
        List<Origin> origins = new ArrayList<>();
        origins.add(new Origin(null, "", spellingsOf(site.directory().toFile())));
        for (Kind kind : Kind.values()) {
            Optional<BuildSite.Enclosing> enclosing = site.toolchain(kind);
            if (enclosing.isPresent()) {
                File home = new File(enclosing.get().home());
                origins.add(new Origin(kind, enclosing.get().version(), spellingsOf(home)));
            }
        }
        return origins;
    }

    private static List<String> spellingsOf(File folder) throws IOException {
        return Stream.of(folder, folder.getCanonicalFile())
                .map(spelling -> Folders.slashed(spelling.toPath()))
                .distinct()
                .toList();
    }

    String path() {
        return spellings.get(0);
    }

    /** The spellings that mean this folder and nothing else. */
    Stream<String> distinctive() {
        return spellings.stream().filter(path -> !SYSTEM.contains(path));
    }

    @Override
    public String toString() {
        return toolchain == null ? "the workspace" : toolchain.displayName() + " " + version;
    }
}
