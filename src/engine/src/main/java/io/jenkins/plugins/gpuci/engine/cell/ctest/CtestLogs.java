package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The logs of one run of ctest. */
record CtestLogs(Path folder) {
    Path whole() {
        return folder.resolve("ctest.log");
    }

    Path beforeKill() {
        return folder.resolve("before-kill.log");
    }

    /** Until it ends, ctest writes the log under a name with a random ending. */
    List<Path> written() {
        return Folders.list(folder).stream()
                .filter(file -> Folders.name(file).startsWith(Folders.name(whole())))
                .filter(file -> file.toFile().length() > 0)
                .toList();
    }

    Optional<Path> soundest() {
        return beforeKill().toFile().length() > 0
                ? Optional.of(beforeKill())
                : written().stream().findFirst();
    }
}
