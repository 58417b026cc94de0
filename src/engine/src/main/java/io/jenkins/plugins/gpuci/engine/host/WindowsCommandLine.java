package io.jenkins.plugins.gpuci.engine.host;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.List;
import java.util.stream.Collectors;

/** Windows gives a program one line, not a list of words. Java quotes that line only for spaces. */
final class WindowsCommandLine {
    static final String BATCH_LINE = "GPU_CI_BATCH_LINE";
    static final String TAKES_NO_LINE_BREAK = " is a batch file, whose arguments cannot hold a line break.";

    private WindowsCommandLine() {}

    /** Rewrites the builder's command so that each word arrives as it is. */
    static void protect(ProcessBuilder builder) throws GpuCiException {
        List<String> words = builder.command();
        if (!words.get(0).matches("(?i).*\\.(bat|cmd)")) {
            builder.command(words.stream()
                    .map(word -> word.isEmpty() || word.contains("\"") ? quoted(word) : word)
                    .toList());
            return;
        }
        if (hasLineBreak(words)) {
            throw new GpuCiException(words.get(0) + TAKES_NO_LINE_BREAK);
        }
        // Through a variable, since cmd does not look for more percent signs in a variable's value.
        builder.environment()
                .put(BATCH_LINE, words.stream().map(WindowsCommandLine::forCmd).collect(Collectors.joining(" ")));
        builder.command("cmd", "/d", "/v:off", "/c", "%" + BATCH_LINE + "%");
    }

    static boolean hasLineBreak(List<String> words) {
        return words.stream().anyMatch(word -> word.contains("\n") || word.contains("\r"));
    }

    /** The quoting that the C runtime undoes. */
    static String quoted(String word) {
        return quoted(word, "\\\"");
    }

    /** A quote is doubled, since cmd would take one after a backslash for the end of the quoting. */
    static String forCmd(String word) {
        return word.matches("[\\w@:./\\\\+-]+") ? word : quoted(word, "\"\"");
    }

    /** Backslashes are doubled only before a double quote. */
    private static String quoted(String word, String innerQuote) {
        return '"' + word.replaceAll("(\\\\+)(?=\"|\\z)", "$1$1").replace("\"", innerQuote) + '"';
    }
}
