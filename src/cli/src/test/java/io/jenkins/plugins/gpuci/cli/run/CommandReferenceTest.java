package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.GpuCi;
import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.steps.Steps;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Holds cli.md against what {@code --help} shows, and against the steps of the runner. */
class CommandReferenceTest {
    private static final Pattern OPTION = Pattern.compile("(?<=[` ])(--[a-z][a-z-]*|-[a-zA-Z])\\b");
    private static final Pattern NAME = Pattern.compile("`([a-zA-Z]+)[^`]*`");
    private static final Pattern INTERNAL_STEP = Pattern.compile("gpuCi.*|inCell|archiveCellArtifacts");

    private final CommandLine root = GpuCi.commandLine(Host.of(Map.of()));
    private final String page = Files.readString(Checkout.root().resolve("docs/reference/cli.md"));

    CommandReferenceTest() throws IOException {}

    @Test
    void theCommandsAreThoseOfTheHelp() {
        assertThat(rows("| Command |").flatMap(row -> find(NAME, row[1])))
                .containsExactlyInAnyOrderElementsOf(
                        root.getHelp().subcommands().keySet());
    }

    @Test
    void eachOptionIsListedWithTheCommandsThatTakeIt() {
        List<String> everywhere = options(root).toList();
        List<String> shown = root.getSubcommands().values().stream()
                .flatMap(command -> options(command)
                        .filter(option -> !everywhere.contains(option))
                        .map(option -> command.getCommandName() + " " + option))
                .toList();
        Stream<String> listed = rows("| Option |").flatMap(row -> find(NAME, row[2])
                .flatMap(command -> find(OPTION, row[1]).map(option -> command + " " + option)));
        assertThat(listed).containsExactlyInAnyOrderElementsOf(shown);
    }

    @Test
    void theWholePageNamesEveryOptionAndNoOther() {
        assertThat(find(OPTION, page))
                .hasSameElementsAs(root.getSubcommands().values().stream()
                        .flatMap(CommandReferenceTest::options)
                        .toList());
    }

    @Test
    void theListedSubsetHasEveryStepButTheInternalOnes(@TempDir Path scratch) throws IOException {
        Build build = LocalRun.script("echo ''", scratch).dryRun(Os.LINUX).run().build();
        assertThat(rows("| Steps for |").flatMap(row -> find(NAME, row[2].replaceAll("\\(.*?\\)", ""))))
                .containsExactlyInAnyOrderElementsOf(Steps.of(build, Checkout.root(), null).names().stream()
                        .filter(INTERNAL_STEP.asMatchPredicate().negate())
                        .toList());
    }

    private static Stream<String> options(CommandLine command) {
        return command.getCommandSpec().options().stream()
                .filter(option -> !option.hidden())
                .map(OptionSpec::names)
                .flatMap(Stream::of);
    }

    /** The cells of each row of the table whose header begins so. The first cell is at 1. */
    private Stream<String[]> rows(String header) {
        return page.lines()
                .dropWhile(line -> !line.startsWith(header))
                .skip(2)
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> line.split("\\|"));
    }

    private static Stream<String> find(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }
}
