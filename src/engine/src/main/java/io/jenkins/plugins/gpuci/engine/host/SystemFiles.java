package io.jenkins.plugins.gpuci.engine.host;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads the small system files that a machine may lack, or that its driver may refuse to fill. */
public final class SystemFiles {
    private SystemFiles() {}

    public static Optional<String> firstLine(Path file) {
        return lines(file).stream()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .findFirst();
    }

    public static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file, StandardCharsets.ISO_8859_1);
        } catch (IOException absentOrUnsupported) {
            return List.of();
        }
    }
}
