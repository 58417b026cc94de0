package io.jenkins.plugins.gpuci.engine.cell;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes a failed command's lines, however many, and keeps the line that best says why it failed. */
public final class FirstError {
    private static final int LONGEST_LINE = 2000;
    private static final int LONGEST_SEQUEL = 6;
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

    /** By cmd or PowerShell, which then go on for some lines. */
    private static final Pattern UNKNOWN_COMMAND = Pattern.compile("'[^']+' is not recognized");

    /** A wheel's library has met another release of one that it needs than the wheel brought. */
    private static final Pattern SHADOWED =
            Pattern.compile("-packages/\\S+: undefined symbol: \\S+, version (lib\\S+\\.so\\S*)");

    /** On Windows, CMake falls back on NMake, and then complains of that. */
    private static final Pattern NO_VISUAL_STUDIO = Pattern.compile(
            "'nmake' '-\\?' failed|NMake Makefiles does not support|could not find any instance of Visual Studio");

    /** As CTest, GoogleTest and pytest report one. */
    private static final Pattern FAILED_TEST =
            Pattern.compile("\\*\\*\\*(Failed|Exception|Timeout|Not Run)|^\\[  FAILED  ]|^=+ (FAILURES|ERRORS) =+$");

    /** Every line that these patterns match has one of these, which are far quicker to look for. */
    private static final List<String> SIGNS =
            List.of("rror", "ERROR", "FAIL", "fatal", "***", "undefined", "multiple definition", "cannot find");

    private static final Pattern WARNING = Pattern.compile(": (warning|note|remark)\\b");
    private static final Pattern QUOTED_SOURCE = Pattern.compile("^\\d* *\\|");

    private String diagnostic = "";
    private String complaint = "";
    private String last = "";
    private int sequelLines;
    private boolean failedTest;

    public static String withoutColours(String text) {
        return text.indexOf('\u001B') < 0 ? text : COLOUR.matcher(text).replaceAll("");
    }

    public void println(String text) {
        text.lines().forEach(line -> take(line.substring(0, Math.min(line.length(), LONGEST_LINE))));
    }

    /** Whether some line so far was a diagnostic, a build tool's complaint or a test's failure. */
    public boolean hasSeenOne() {
        return failedTest || !diagnostic.isEmpty() || !complaint.isEmpty();
    }

    /** The first diagnostic. With none, the failure's own message and the command's last word. */
    public String explain(String failure) {
        if (NO_VISUAL_STUDIO.matcher(diagnostic).find()) {
            return "CMake is not using Visual Studio. Install its Build Tools on the agent, with \"Desktop development"
                    + " with C++\", or set generator to one that the agent has. " + diagnostic;
        }
        if (!diagnostic.isEmpty()) {
            return Remedies.appendedTo(diagnostic);
        }
        String word = complaint.isEmpty() ? last : complaint;
        return word.isEmpty() ? failure : failure + ", after: " + word;
    }

    private void take(String whole) {
        if (!diagnostic.isEmpty() && sequelLines == 0) {
            return;
        }
        String text = withoutColours(whole).strip();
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
        if (complaint.isEmpty() && text.contains(" is not recognized")) {
            Matcher unknown = UNKNOWN_COMMAND.matcher(text);
            complaint = unknown.find() ? unknown.group() + " as a command" : "";
        }
        // The shell's trace and the source lines under a warning may quote anything.
        if (SIGNS.stream().noneMatch(text::contains)
                || text.startsWith("+ ")
                || QUOTED_SOURCE.matcher(text).find()) {
            return;
        }
        failedTest |= FAILED_TEST.matcher(text).find();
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
