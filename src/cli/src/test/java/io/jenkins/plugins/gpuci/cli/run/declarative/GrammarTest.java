package io.jenkins.plugins.gpuci.cli.run.declarative;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrammarTest {
    @ParameterizedTest
    @ValueSource(strings = {"pipeline", "stage", "agent", "parameters", "options", "triggers", "when", "post"})
    void theManualListsWhatABlockMayHold(String block) throws IOException {
        String row = Files.readAllLines(Checkout.root().resolve("docs/reference/cli.md")).stream()
                .filter(line -> line.startsWith("| `" + block + "` |"))
                .findFirst()
                .orElseThrow();
        assertThat(Grammar.allowedIn(block)).isNotEmpty().allSatisfy(name -> assertThat(row)
                .contains("`" + name + "`"));
    }
}
