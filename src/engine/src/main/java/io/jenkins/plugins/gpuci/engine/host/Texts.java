package io.jenkins.plugins.gpuci.engine.host;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads text that others wrote. Editors on Windows put a byte-order mark before it, which pasting carries anywhere. */
public final class Texts {
    private static final Pattern SEPARATORS = Pattern.compile("[,;\\h\\v\\uFEFF]+");
    private static final Pattern MARGINS = Pattern.compile("^[\\h\\v\\uFEFF]++|(?<![\\h\\v\\uFEFF])[\\h\\v\\uFEFF]++$");

    private Texts() {}

    /** A file's text, with replacement characters where it is not UTF-8. Empty if there is no such file. */
    public static String in(Path file) throws IOException {
        return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
    }

    public static String resource(Class<?> owner, String name) throws IOException {
        try (InputStream in = owner.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    public static String withoutByteOrderMark(String text) {
        return text.replaceFirst("^\\uFEFF", "");
    }

    public static String trimmed(String typed) {
        return MARGINS.matcher(typed).replaceAll("");
    }

    /** The items of a list that commas, semicolons, spaces or new lines separate. */
    public static Stream<String> items(String typed) {
        return SEPARATORS.splitAsStream(typed).filter(item -> !item.isEmpty());
    }
}
