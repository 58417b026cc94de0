package io.jenkins.plugins.gpuci.engine.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualLinksTest {
    private static List<String> outsideCode(Path page, String regex) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(page).replaceAll("(?s)```.*?```", ""))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<String> relativeLinks(Path page) throws IOException {
        return outsideCode(page, "]\\((?!https?:)([^)]+)\\)");
    }

    /** As GitHub makes them from headings. */
    private static List<String> anchors(Path page) throws IOException {
        return outsideCode(page, "(?m)^#+ (.*)").stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", ""))
                .map(words -> words.replace(' ', '-'))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("io.jenkins.plugins.gpuci.fixtures.Manual#pages")
    void everyLinkLeadsToAFileAndAHeading(Path page) throws IOException {
        assertThat(relativeLinks(page)).allSatisfy(link -> {
            String[] fileAndAnchor = link.split("#");
            Path file = fileAndAnchor[0].isEmpty() ? page : page.resolveSibling(fileAndAnchor[0]);
            assertThat(file).exists();
            if (fileAndAnchor.length > 1) {
                assertThat(fileAndAnchor[1]).isIn(anchors(file));
            }
        });
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        Path readme = Checkout.root().resolve("README.md");
        assertThat(relativeLinks(readme).stream().map(readme::resolveSibling))
                .containsAll(Manual.pages().stream()
                        .filter(page -> !page.equals(readme))
                        .toList());
    }
}
