package io.jenkins.plugins.gpuci.cli.run.build;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** cmd prints in the console's code page, with question marks for what that lacks, and a step may read it in another. */
final class CodePages {
    private static final String NAMES = "UTF-8|US-ASCII|ISO-8859-1|GBK|(x-)?(IBM(437|7\\d\\d|8[56]\\d)|windows-\\w+)";
    private static final List<Charset> ALL = Charset.availableCharsets().values().stream()
            .filter(page -> page.name().matches(NAMES) && page.canEncode())
            .toList();

    private CodePages() {}

    /** The text, and each way in which a log may show it. One that has lost every character is no longer that text. */
    static Stream<String> spellings(String text) {
        // Windows gives each half of a surrogate pair its own question mark.
        String narrow = text.replaceAll("[\\x{10000}-\\x{10FFFF}]", "??");
        Stream<String> shown = ALL.stream()
                .map(page -> (page.equals(StandardCharsets.UTF_8) ? text : narrow).getBytes(page))
                .flatMap(bytes -> ALL.stream().map(page -> new String(bytes, page)))
                .filter(spelling -> !spelling.matches("[?\\uFFFD\\s]*"));
        return Stream.concat(Stream.of(text), shown);
    }
}
