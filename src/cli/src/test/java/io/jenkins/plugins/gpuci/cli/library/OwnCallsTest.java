package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.support.FileSets;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class OwnCallsTest {
    private static final String COMMENTS_AND_TEXT = "(?s)/\\*.*?\\*/|//[^\n]*|\"[^\"\n]*\"|'[^'\n]*'";

    /** Jenkins gives a global's name to whichever library was loaded first. */
    @Test
    void theLibraryCallsNoneOfItsOwnGlobals() {
        List<String> globals = FileSets.match(Checkout.root().resolve("vars"), "*.groovy", "").stream()
                .map(file -> file.replace(".groovy", ""))
                .toList();
        String call = "(?<![\\w.])(" + String.join("|", globals) + ")\\b(?!:)";

        assertThat(FileSets.match(Checkout.root(), "vars/*.groovy, src/gpuci/*.groovy", ""))
                .hasSizeGreaterThan(globals.size())
                .allSatisfy(file -> assertThat(
                                Files.readString(Checkout.root().resolve(file)).replaceAll(COMMENTS_AND_TEXT, ""))
                        .as(file)
                        .doesNotContainPattern(call));
    }
}
