package io.jenkins.plugins.gpuci.engine.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Manual;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualLinksTest {
    private static List<String> outsideCode(Path page, String regex) throws IOException {
        return Pattern.compile(regex)
                .matcher(Manual.prose(page))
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

    static Stream<Path> pages() throws IOException {
        return Stream.concat(Manual.pages().stream(), Stream.of(Manual.page("CHANGELOG.md")));
    }

    @ParameterizedTest
    @MethodSource("pages")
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
    void theReadmeOrTheIndexOfTheReferenceListsEveryPage() throws IOException {
        Path readme = Manual.page("README.md");
        List<Path> listed = new ArrayList<>(List.of(readme));
        for (Path index : List.of(readme, Manual.page("docs/reference/README.md"))) {
            relativeLinks(index)
                    .forEach(link ->
                            listed.add(index.resolveSibling(link.split("#")[0]).normalize()));
        }
        assertThat(pages()).isSubsetOf(listed);
    }
}
