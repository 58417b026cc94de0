package io.jenkins.plugins.gpuci.engine.cell;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes a failed command's output, of any length, and keeps the line that best says why it failed. */
public final class FirstError extends OutputStream {
    private static final int LONGEST_LINE = 2000;
    private static final int LONGEST_SEQUEL = 3;
    private static final Pattern COLOUR = Pattern.compile("\u001B\\[[0-9;]*[A-Za-z]");

    /** The diagnostics of GCC, Clang, nvcc and its tools, MSVC, rustc, the linkers and CMake. */
    private static final Pattern DIAGNOSTIC = Pattern.compile(String.join(
            "|",
            ": (fatal |catastrophic |internal compiler )?error( [A-Z]+\\d+| #\\d+(-D)?)? ?:",
            "^(nvcc|ptxas|nvlink|fatbinary) .{0,300}\\b(fatal|error) *:",
            "^error(\\[E\\d+])?: ",
            "^CMake Error",
            ": (undefined reference to|multiple definition of|cannot find -l)"));

    /** What a build tool says when it is the one that cannot go on. */
    private static final Pattern COMPLAINT = Pattern.compile("^g?make(\\[\\d+])?: \\*\\*\\* |^(ERROR|fatal): ");

    /** A wheel's library has met another release of one that it needs than the wheel brought. */
    private static final Pattern SHADOWED =
            Pattern.compile("-packages/\\S+: undefined symbol: \\S+, version (lib\\S+\\.so\\S*)");

    private static final Pattern WARNING = Pattern.compile(": (warning|note|remark)\\b");
    private static final Pattern QUOTED_SOURCE = Pattern.compile("^\\d* *\\|");

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private String diagnostic = "";
    private String complaint = "";
    private String last = "";
    private int sequelLines;

    @Override
    public void write(int value) {
        if (value == '\n') {
            endLine();
        } else if (line.size() < LONGEST_LINE) {
            line.write(value);
        }
    }

    public void println(String text) {
        for (byte each : (text + "\n").getBytes(StandardCharsets.UTF_8)) {
            write(each);
        }
    }

    /** The first diagnostic. With none, the failure's own message and the command's last word. */
    public String explain(String failure) {
        endLine();
        if (!diagnostic.isEmpty()) {
            return diagnostic;
        }
        String word = complaint.isEmpty() ? last : complaint;
        return word.isEmpty() ? failure : failure + ", after: " + word;
    }

    private void endLine() {
        String whole = line.toString(StandardCharsets.UTF_8);
        line.reset();
        if (!diagnostic.isEmpty() && sequelLines == 0) {
            return;
        }
        String text = COLOUR.matcher(whole).replaceAll("").strip();
        if (diagnostic.isEmpty()) {
            consider(text);
        } else if (whole.startsWith(" ") && !text.isEmpty()) {
            diagnostic += " " + text;
            sequelLines--;
        } else if (!text.isEmpty()) {
            sequelLines = 0;
        }
    }

    private void consider(String text) {
        if (text.isEmpty()) {
            return;
        }
        last = text;
        // The shell's trace and the source lines under a warning may quote anything.
        if (text.startsWith("+ ") || QUOTED_SOURCE.matcher(text).find()) {
            return;
        }
        Matcher found = DIAGNOSTIC.matcher(text);
        Matcher shadowed = SHADOWED.matcher(text);
        if (shadowed.find()) {
            diagnostic = "A wheel did not get its own " + shadowed.group(1)
                    + ", as LD_LIBRARY_PATH, which has the toolchain's libraries, comes first. Use the option pytest,"
                    + " or put the wheel's folder before them. " + text;
        } else if (found.find()
                && !WARNING.matcher(text).region(0, found.start()).find()) {
            diagnostic = text;
            // CMake gives its reason on the lines below, and rustc its place.
            sequelLines = text.startsWith("CMake Error") ? LONGEST_SEQUEL : text.startsWith("error") ? 1 : 0;
        } else if (complaint.isEmpty() && COMPLAINT.matcher(text).find()) {
            complaint = text;
        }
    }
}
