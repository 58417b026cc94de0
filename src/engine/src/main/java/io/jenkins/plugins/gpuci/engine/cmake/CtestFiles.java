package io.jenkins.plugins.gpuci.engine.cmake;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where one call of {@code runCtest} leaves its results. */
public final class CtestFiles {
    private final TestOptions options;
    private final Path build;

    CtestFiles(TestOptions options, Path build) {
        this.options = options;
        this.build = build;
    }

    /** @param directory the step's current one */
    public static CtestFiles of(Map<?, ?> given, Path directory) throws GpuCiException {
        TestOptions options = LibraryValues.read(given, TestOptions.class);
        return new CtestFiles(options, directory.resolve(options.build()).normalize());
    }

    /** Only the first call counts, since a step that is slow to end is killed again. */
    public void keepLogBeforeKill() throws IOException {
        Optional<Path> log = soundestLog();
        if (log.isPresent()) {
            Files.copy(log.get(), logBeforeKill(), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** A dot would make Jenkins split the name into a package and a class. */
    String suite() {
        return options.name().replaceAll("[^\\p{L}\\p{N} _+-]", "_");
    }

    String reportName() {
        return stem() + ".xml";
    }

    Path report() {
        return build.resolve(reportName());
    }

    Path ownFolder() {
        return build.resolve(CmakeProject.OWN_FILES).resolve(stem());
    }

    Path log() {
        return ownFolder().resolve("ctest.log");
    }

    Optional<Path> soundestLog() {
        return logBeforeKill().toFile().length() > 0
                ? Optional.of(logBeforeKill())
                : writtenLogs().stream().findFirst();
    }

    private Path logBeforeKill() {
        return ownFolder().resolve("before-kill.log");
    }

    /** Until it ends, ctest writes the log under a name with a random ending. */
    List<Path> writtenLogs() {
        return Folders.list(ownFolder()).stream()
                .filter(file -> Folders.name(file).startsWith(Folders.name(log())))
                .filter(file -> file.toFile().length() > 0)
                .toList();
    }

    /** Under a memory checker, ctest records defects in its dashboard's files only. */
    Optional<Path> memcheckReport() throws IOException {
        Path tag = build.resolve("Testing/TAG");
        if (!options.checksMemory() || !Files.isRegularFile(tag)) {
            return Optional.empty();
        }
        return Files.readAllLines(tag).stream()
                .findFirst()
                .map(latest -> tag.resolveSibling(latest).resolve("DynamicAnalysis.xml"))
                .filter(file -> file.toFile().length() > 0);
    }

    /** Written first, so that an earlier run's results are never published. */
    Map<Path, String> emptied() throws IOException {
        List<Path> stale = new ArrayList<>(List.of(report(), log(), logBeforeKill()));
        stale.addAll(writtenLogs());
        memcheckReport().ifPresent(stale::add);
        Map<Path, String> files = new HashMap<>();
        stale.forEach(file -> files.put(file, ""));
        return files;
    }

    private String stem() {
        return "ctest-" + suite().replaceAll("[^A-Za-z0-9_-]", "_");
    }
}
