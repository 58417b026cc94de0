package io.jenkins.plugins.gpuci.engine.host;

import java.util.List;
import java.util.regex.Pattern;

/** Bounds on what a machine reports. Records apply them in their constructors, which deserialisation runs too. */
public final class ReportLimits {
    private static final int TEXT_LIMIT = 400;
    private static final int LIST_LIMIT = 256;
    private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9._:/-]{1,100}");

    private ReportLimits() {}

    /** Free text, as one short line that XML can hold. */
    public static String text(String value) {
        if (value == null) {
            return null;
        }
        String cut = value.length() > TEXT_LIMIT ? value.substring(0, TEXT_LIMIT - 3) + "..." : value;
        return cut.replaceAll("[\\s\\p{Cc}]+", " ")
                .replaceAll("[\\p{Cs}\\x{FFFE}\\x{FFFF}]", "?")
                .strip();
    }

    /** A value that reaches variables and command lines; anything but a plain word counts as unknown. */
    public static String token(String value) {
        return value != null && TOKEN.matcher(value).matches() ? value : null;
    }

    public static <T> List<T> list(List<T> values) {
        return List.copyOf(values.subList(0, Math.min(values.size(), LIST_LIMIT)));
    }
}
