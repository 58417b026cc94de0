package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakeCache;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Notices a {@code cmake --build} that fails on an agent where it might fail for any code. A test that expects a build to
 * fail would pass.
 */
record BuildToolWatch(Path folder) {
    static final String CMAKE_CACHE = "CMakeCache.txt";

    private static final String VARIABLE = "CMAKE_MAKE_PROGRAM";
    private static final Pattern SETTING =
            Pattern.compile("^(" + VARIABLE + ":\\w+=).*", Pattern.MULTILINE | Pattern.UNIX_LINES);

    static BuildToolWatch at(BuildSite site) {
        return new BuildToolWatch(site.scratch("build-tool"));
    }

    static Optional<String> toolOf(Path buildFolder) throws IOException {
        return CmakeCache.in(buildFolder).get(VARIABLE);
    }

    /**
     * Puts a script between CMake and a folder's build tool.
     *
     * @param trouble why the tool may fail here, with the remedy
     */
    void watch(Path buildFolder, String trouble) throws IOException {
        Optional<String> tool = toolOf(buildFolder);
        if (tool.isPresent()) {
            Path script = Files.createTempFile(Files.createDirectories(folder), "build-tool", "");
            Files.writeString(
                    script,
                    String.join(
                            "\n",
                            "#!/bin/sh",
                            Shell.SH.literal(tool.get()) + " \"$@\" && exit",
                            "status=$?",
                            "printf '%s\\n' " + Shell.SH.literal(trouble) + " | tee "
                                    + Shell.SH.literal(mark().toString()) + " >&2",
                            "exit $status\n"));
            Modes.set(script, Modes.OWNER_ALL);
            String setting = "$1" + Matcher.quoteReplacement(RawText.of(script.toString()));
            Edits.ofText(buildFolder.resolve(CMAKE_CACHE), cache -> SETTING.matcher(cache)
                    .replaceFirst(setting));
        }
    }

    /** Empty unless a watched tool has failed. */
    Optional<String> troubleMet() throws IOException {
        return Files.exists(mark()) ? Optional.of(Files.readString(mark()).strip()) : Optional.empty();
    }

    private Path mark() {
        return folder.resolve("failed");
    }
}
