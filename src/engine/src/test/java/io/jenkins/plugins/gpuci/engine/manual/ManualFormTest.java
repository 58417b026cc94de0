package io.jenkins.plugins.gpuci.engine.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ManualFormTest {
    /** By ManualExamplesTest, ManualCommandsTest, SumsFormatTest and the users of CacheServer. */
    private static final Set<String> TESTED =
            Set.of("groovy", "yaml", "yaml pod", "yaml github", "sh", "cmake", "json", "redis", "nginx");

    private static final Set<String> ONLY_SHOWN = Set.of("text", "mermaid");

    @Test
    void everyBlockIsInALanguageThatIsTestedOrOnlyShown() throws IOException {
        assertThat(Manual.blocks())
                .filteredOn(block -> !TESTED.contains(block.language()) && !ONLY_SHOWN.contains(block.language()))
                .isEmpty();
    }

    @Test
    void apartFromTheReferenceItHasUnderTwelveThousandWords() throws IOException {
        int words = 0;
        for (Path page : Manual.pages()) {
            if (!page.startsWith(Manual.page("docs/reference"))) {
                words += Files.readString(page).strip().split("\\s+").length;
            }
        }
        assertThat(words).isLessThan(12_000);
    }
}
