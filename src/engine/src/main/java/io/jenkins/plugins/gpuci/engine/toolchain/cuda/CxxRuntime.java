package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The C++ runtime that comes with conda-forge's libraries. Its NCCL is compiled by a new GCC, and neither links nor
 * loads with the runtime of an older distribution.
 */
final class CxxRuntime {
    static final String FOLDER = "runtime";

    private CxxRuntime() {}

    /** Its folder, unless the agent's own is as new: a build's tools would load it too, and may need their own. */
    static Optional<Path> neededFrom(Path home, Host host) {
        Path folder = home.resolve(FOLDER).resolve("lib");
        return revisionIn(folder)
                .filter(ours -> SystemLibraries.libraries(host)
                        .flatMap(own -> revisionIn(own).stream())
                        .allMatch(own -> own.compareTo(ours) < 0))
                .map(newer -> folder);
    }

    private static Optional<Version> revisionIn(Path folder) {
        try {
            return Version.leading(
                    Folders.name(folder.resolve("libstdc++.so.6").toRealPath()).replace("libstdc++.so.", ""));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }
}
