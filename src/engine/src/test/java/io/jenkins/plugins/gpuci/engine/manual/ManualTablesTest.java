package io.jenkins.plugins.gpuci.engine.manual;

import static io.jenkins.plugins.gpuci.fixtures.Manual.code;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.architecture.Release;
import io.jenkins.plugins.gpuci.engine.card.architecture.Targets;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the manual's reference tables against the code that they describe. */
class ManualTablesTest {
    @RegisterExtension
    final Agent agent = new Agent();

    /** The cells of each row of the first table after this text. */
    private static List<List<String>> table(String page, String after) throws IOException {
        String text = Files.readString(Checkout.root().resolve("docs/reference").resolve(page));
        return text.split("(?i)" + Pattern.quote(after), 2)[1]
                .lines()
                .dropWhile(line -> !line.startsWith("|---"))
                .skip(1)
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> List.of(line.substring(1).strip().split(" *\\| *")))
                .toList();
    }

    @Test
    void eachSpellingOfAnArchitectureGivesWhatCmakeIsSaidToGet() throws IOException {
        assertThat(table("placement.md", "## Architectures")).isNotEmpty().allSatisfy(row -> {
            List<String> written = code(row.get(0));
            List<String> given = row.get(1).equals("The same") ? written : code(row.get(1));
            assertThat(Targets.parse(written).stream().map(Object::toString))
                    .containsExactly(String.join(";", given).split(";"));
        });
    }

    @Test
    void eachRocmTargetBeginsWithItsRelease() throws IOException {
        assertThat(table("placement.md", "| ROCm | Adds |").stream().skip(1))
                .isNotEmpty()
                .allSatisfy(row -> {
                    int[] release = Stream.of(row.get(0).split("\\."))
                            .mapToInt(Integer::parseInt)
                            .toArray();
                    assertThat(code(row.get(1)))
                            .allMatch(
                                    target -> Targets.compiledBy(new Release(release[0], release[1]), List.of(target)))
                            .noneMatch(target ->
                                    Targets.compiledBy(new Release(release[0], release[1] - 1), List.of(target)));
                });
    }

    @Test
    void everyVariableOfAToolchainIsListed() throws Exception {
        agent.nvidia.standIn("12.1.1");
        agent.amd.standIn("6.0.2");
        List<String> listed = code(table("variables.md", "## Toolchains").toString());
        for (String toolchain : List.of("cuda@12.1.1", "rocm@6.0.2")) {
            Environment environment = agent.install(toolchain).environment();
            assertThat(listed)
                    .containsAll(environment.variables().keySet())
                    .containsAll(environment.paths().keySet());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPortsParametersHaveTheListedDefaults(Port port) throws IOException {
        List<List<String>> rows = table("workflows.md", "\n## " + port.id() + "\n");
        assertThat(port.defaults()).isNotEmpty().allSatisfy((name, value) -> assertThat(rows)
                .filteredOn(row -> code(row.get(0)).contains(name))
                .singleElement()
                .satisfies(row -> assertThat(row.get(1))
                        .containsPattern(value.isEmpty() ? "none|empty" : Pattern.quote("`" + value + "`"))));
    }
}
