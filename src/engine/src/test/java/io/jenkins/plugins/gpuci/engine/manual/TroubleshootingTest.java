package io.jenkins.plugins.gpuci.engine.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Troubleshooting quotes messages in its headings and in the first column of its tables. */
class TroubleshootingTest {
    private static final List<String> PRODUCT = List.of(
            "gpu-ci",
            "vars",
            "resources",
            "src/gpuci",
            "src/engine/src/main",
            "src/cli/src/main",
            "src/plugin/src/main");
    private static final Pattern SOURCE = Pattern.compile(".*(gpu-ci|\\.(java|groovy|sh|py|jelly|properties))");
    private static final Pattern HEADING_OR_FIRST_COLUMN = Pattern.compile("(?m)^#.*|^\\|.*?(?<!\\\\)\\|");
    private static final Pattern QUOTE = Pattern.compile("`([^`]+)`");

    private static final List<String> sources = new ArrayList<>();

    @BeforeAll
    static void readTheProduct() throws IOException {
        for (String part : PRODUCT) {
            try (Stream<Path> files = Files.walk(Checkout.root().resolve(part))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    if (SOURCE.matcher(file.toString()).matches()) {
                        sources.add(asPrinted(Files.readString(file)));
                    }
                }
            }
        }
    }

    /** Drops comments, joins adjacent literals and continued lines, and takes the escapes off quotation marks. */
    private static String asPrinted(String source) {
        return source.replaceAll("(?m)^\\s*(/\\*|\\* |//|# ).*", "")
                .replaceAll("[\"']\\s*\\+\\s*[\"']|\\\\\n\\s*", "")
                .replaceAll("\\\\([\"'])", "$1");
    }

    /** A quote has an ellipsis for each part that varies. */
    private static boolean isAMessage(String quote) {
        List<String> fragments = Stream.of(quote.split("…"))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
        return !fragments.isEmpty() && sources.stream().anyMatch(source -> hasInOrder(source, fragments));
    }

    private static boolean hasInOrder(String source, List<String> fragments) {
        int from = 0;
        for (String fragment : fragments) {
            from = source.indexOf(fragment, from);
            if (from < 0) {
                return false;
            }
            from += fragment.length();
        }
        return true;
    }

    static Stream<String> quotes() throws IOException {
        return HEADING_OR_FIRST_COLUMN
                .matcher(Manual.prose(Manual.page("docs/troubleshooting.md")))
                .results()
                .flatMap(place -> QUOTE.matcher(place.group()).results())
                .map(quote -> quote.group(1).replace("\\|", "|"));
    }

    @ParameterizedTest
    @MethodSource("quotes")
    void aQuoteIsAMessageOfTheProduct(String quote) {
        assertThat(quote).matches(TroubleshootingTest::isAMessage, "a message of the product");
    }

    @Test
    void aMisspeltOrReorderedQuoteIsNone() {
        assertThat(isAMessage("sanitize takes one of …, or true, not '…'")).isTrue();
        assertThat(isAMessage("sanitize takes one of …, or ture, not '…'")).isFalse();
        assertThat(isAMessage("or true, not … sanitize takes one of")).isFalse();
        assertThat(isAMessage("…")).isFalse();
    }
}
