package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakeProject;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where one call of {@code runCtest} leaves its results. */
record CtestFiles(TestOptions options, Path build) {

    String reportName() {
        return stem() + ".xml";
    }

    Path report() {
        return build.resolve(reportName());
    }

    Path ownFolder() {
        return build.resolve(CmakeProject.OWN_FILES).resolve(stem());
    }

    CtestLogs logs() {
        return new CtestLogs(ownFolder());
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
        List<Path> stale = new ArrayList<>(List.of(report(), logs().whole(), logs().beforeKill()));
        stale.addAll(logs().written());
        memcheckReport().ifPresent(stale::add);
        Map<Path, String> files = new HashMap<>();
        stale.forEach(file -> files.put(file, ""));
        return files;
    }

    private String stem() {
        return "ctest-" + options.suite().replaceAll("[^A-Za-z0-9_-]", "_");
    }
}
