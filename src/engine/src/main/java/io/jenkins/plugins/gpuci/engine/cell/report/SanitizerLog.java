package io.jenkins.plugins.gpuci.engine.cell.report;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What compute-sanitizer wrote about one test.
 *
 * @param firstComplaint in one line, with the kernel, file and line where it gives them
 * @param sawCuda whether the test called CUDA at all
 */
public record SanitizerLog(Optional<String> firstComplaint, boolean sawCuda) {
    private static final int BYTES_READ = 256 * 1024;
    private static final int LONGEST_KERNEL = 200;
    private static final String FRAME = "Device Frame:";
    private static final String NO_CUDA = "Target application terminated before first";
    private static final Pattern NO_COMPLAINT = Pattern.compile(
            "(COMPUTE-SANITIZER|Target application|(ERROR|RACECHECK|LEAK) SUMMARY|Warning: (?!Race|Potential)|\\s|$).*");
    private static final Pattern PLACE = Pattern.compile("\\bat (.+)\\+0x\\p{XDigit}+(?: in (.+:\\d+))?");
    /** As older releases write it, such as that of CUDA 12.1. */
    private static final Pattern OLD_PLACE =
            Pattern.compile("\\bat 0x\\p{XDigit}+ in (?:(.+?:\\d+):)?(.+?)( \\[\\d+ hazards])?$");

    public static String startOf(Path log) throws IOException {
        try (InputStream bytes = Files.newInputStream(log)) {
            return new String(bytes.readNBytes(BYTES_READ), StandardCharsets.UTF_8);
        }
    }

    public static SanitizerLog read(Path log) throws IOException {
        List<String> lines = startOf(log)
                .lines()
                .map(line -> line.replaceFirst("^=+ ?", "").replaceAll("\\p{Cntrl}", " "))
                .toList();
        List<String> complaints = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            if (!NO_COMPLAINT.matcher(lines.get(i)).matches()) {
                String next = i + 1 < lines.size() ? lines.get(i + 1).strip() : "";
                complaints.add(lines.get(i) + (next.matches("(at|and) .*") ? " " + next : "") + caller(lines, i));
            }
        }
        // A failed call that the program handled may come before the kernel's defect.
        Optional<String> first = complaints.stream()
                .filter(complaint -> complaint.matches(".*\\bat .*0x.*"))
                .findFirst()
                .or(() -> complaints.stream().findFirst());
        return new SanitizerLog(
                first.map(SanitizerLog::plain),
                !lines.isEmpty() && lines.stream().noneMatch(line -> line.startsWith(NO_CUDA)));
    }

    /** Where the defect is in a device function, the outermost frame is the kernel. */
    private static String caller(List<String> lines, int complaint) {
        return lines.stream()
                .skip(complaint + 1L)
                .takeWhile(line -> line.startsWith(" "))
                .map(String::strip)
                .filter(line -> line.startsWith(FRAME))
                .reduce((inner, outer) -> outer)
                .map(frame -> " called at " + frame.substring(FRAME.length()).strip())
                .orElse("");
    }

    /** A race has two places. */
    private static String plain(String complaint) {
        List<String> parts = new ArrayList<>();
        for (String part :
                complaint.replaceFirst("^(Error|Warning): ", "").split(" (?=(and \\w+ access|called) at )")) {
            Matcher old = OLD_PLACE.matcher(part);
            Matcher place = PLACE.matcher(part);
            if (old.find()) {
                parts.add(part.substring(0, old.start()) + where(old.group(2), old.group(1)));
            } else if (place.find()) {
                parts.add(part.substring(0, place.start()) + where(place.group(1), place.group(2)));
            } else {
                parts.add(part);
            }
        }
        return String.join(" ", parts).replace(". in ", " in ");
    }

    private static String where(String kernel, String line) {
        String name = kernel.length() > LONGEST_KERNEL ? kernel.substring(0, LONGEST_KERNEL) + "..." : kernel;
        return "in " + name + (line == null ? " (build with -lineinfo for the line)" : " at " + line);
    }
}
