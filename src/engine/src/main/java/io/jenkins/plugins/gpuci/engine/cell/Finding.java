package io.jenkins.plugins.gpuci.engine.cell;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The line of a project's source that a cell's reason names.
 *
 * @param file from the top of the repository
 */
public record Finding(String file, int line) {
    private static final String FILE = "([^\\s:()][^:()]*\\.\\w+)";
    private static final String LINE = "([1-9]\\d{0,8})";

    /** As CMake, rustc and compute-sanitizer write it; then nvcc and MSVC; then GCC and Clang. */
    private static final List<Pattern> FORMS = List.of(
            Pattern.compile("^CMake Error at " + FILE + ":" + LINE),
            Pattern.compile("^error.* --> " + FILE + ":" + LINE),
            // The last place is the project's own call, where the first may be in one of CUDA's headers.
            Pattern.compile("compute-sanitizer reports: .* at " + FILE + ":" + LINE),
            Pattern.compile("^" + FILE + "\\(" + LINE + "(,\\d+)?\\) ?: [a-z ]*error"),
            Pattern.compile("^" + FILE + ":" + LINE + "(:\\d+)?: [a-z ]*error"));

    /** Empty if it names none, or one outside the workspace. */
    public static Optional<Finding> in(String reason) {
        return FORMS.stream()
                .flatMap(form -> form.matcher(reason).results())
                .findFirst()
                .map(Finding::of)
                .filter(finding -> !finding.file.startsWith("/"));
    }

    /** Writes the paths in a text from the top of the workspace that they are in. */
    public static String relativeTo(Collection<String> workspaces, String text) {
        String shorter = text;
        for (String workspace :
                workspaces.stream().sorted(Comparator.reverseOrder()).toList()) {
            shorter = shorter.replace(workspace + "\\", "").replace(workspace.replace('\\', '/') + "/", "");
        }
        return shorter;
    }

    /** Meson, for one, names sources from the build folder that the compiler runs in. */
    private static Finding of(MatchResult place) {
        return new Finding(
                place.group(1).replace('\\', '/').replaceFirst("^(\\.\\.?/)+", ""), Integer.parseInt(place.group(2)));
    }
}
