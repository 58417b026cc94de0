package io.jenkins.plugins.gpuci.plugin;

import static io.jenkins.plugins.gpuci.fixtures.Manual.code;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.cell.placement.PlacementOptions;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import io.jenkins.plugins.gpuci.plugin.pipeline.NamedStepDescriptor;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableParameter;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Holds the list of steps against the library's files, and against the steps that Jenkins finds in the plugin. */
class StepReferenceTest {
    private static final Path REFERENCE = Checkout.root().resolve("docs/reference");

    @RegisterExtension
    static final Controller controller = new Controller();

    private static Stream<StepDescriptor> pluginSteps() {
        return StepDescriptor.all().stream().filter(NamedStepDescriptor.class::isInstance);
    }

    /** {@code gpuPlacement} is advanced too, but a Jenkinsfile may call it. */
    private static boolean isInternal(StepDescriptor step) {
        return step.isAdvanced() && !step.getFunctionName().equals(PlacementOptions.STEP);
    }

    /** The cells of each row of the tables that have steps. */
    private static List<String[]> rows() throws IOException {
        return Pattern.compile("(?m)^\\| Step \\|.*\n.*\n((?:\\|.*\n)+)")
                .matcher(Files.readString(REFERENCE.resolve("steps.md")))
                .results()
                .flatMap(table -> table.group(1).lines())
                .map(row -> row.substring(1).split("\\|"))
                .toList();
    }

    @Test
    void theListHasJustTheStepsThatAJenkinsfileMayCall() throws IOException {
        Stream<String> library = Stream.of(
                        Checkout.root().resolve("vars").toFile().list())
                .filter(file -> file.endsWith(".groovy"))
                .map(file -> file.replace(".groovy", ""));
        Stream<String> plugin = pluginSteps().filter(step -> !isInternal(step)).map(StepDescriptor::getFunctionName);

        assertThat(rows().stream().flatMap(row -> code(row[0]).stream()))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(library, plugin).toList());
    }

    @Test
    void aStepOfThePluginIsListedWithItsArguments() {
        assertThat(pluginSteps().filter(step -> !step.isAdvanced()))
                .isNotEmpty()
                .allSatisfy(step -> {
                    List<String> arguments = DescribableModel.of(step.clazz).getParameters().stream()
                            .map(DescribableParameter::getName)
                            .toList();
                    assertThat(rows())
                            .filteredOn(row -> code(row[0]).contains(step.getFunctionName()))
                            .singleElement()
                            .satisfies(row -> assertThat(code(row[1])).containsExactlyInAnyOrderElementsOf(arguments));
                });
    }

    @Test
    void theReferenceNamesNoInternalStep() throws IOException {
        List<String> internal = pluginSteps()
                .filter(StepReferenceTest::isInternal)
                .map(StepDescriptor::getFunctionName)
                .toList();

        assertThat(internal).isNotEmpty();
        assertThat(Manual.pages().stream().filter(page -> page.startsWith(REFERENCE)))
                .isNotEmpty()
                .allSatisfy(page -> assertThat(internal)
                        .as(page.toString())
                        .doesNotContainAnyElementsOf(
                                List.of(Files.readString(page).split("\\W+"))));
    }
}
