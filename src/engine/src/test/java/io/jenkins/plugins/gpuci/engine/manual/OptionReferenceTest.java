package io.jenkins.plugins.gpuci.engine.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.cell.cmake.ProjectOptions;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.cell.options.Option;
import io.jenkins.plugins.gpuci.engine.cell.pipeline.CellOptions;
import io.jenkins.plugins.gpuci.engine.cell.pipeline.PipelineOptions;
import io.jenkins.plugins.gpuci.engine.cell.pipeline.RunCellsOptions;
import io.jenkins.plugins.gpuci.engine.cell.placement.PlacementOptions;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the reference and the help against the options' fields. With {@code -Dreference.write} it writes them. */
class OptionReferenceTest {
    private static final String HEADING = "Options:\n";
    private static final int WIDTH = 120;

    private static Map<String, Map<String, RecordComponent>> steps() {
        Map<String, RecordComponent> pipeline = new LinkedHashMap<>(Fields.of(CellOptions.class));
        pipeline.putAll(PipelineOptions.ofTheCall());
        Map<String, Map<String, RecordComponent>> steps = new LinkedHashMap<>();
        steps.put("gpuPipeline", pipeline);
        steps.put("cmakeProject", Fields.of(ProjectOptions.class));
        steps.put("runCtest", Fields.of(TestOptions.class));
        steps.put("runCells", Fields.of(RunCellsOptions.class));
        steps.put("gpuPlacement", Fields.of(PlacementOptions.class));
        return steps;
    }

    private static String help(String step, RecordComponent field) {
        Option option = field.getAnnotation(Option.class);
        String fallback = option.fallback().isEmpty() || option.fallback().equals("false")
                ? ""
                : " Default: `" + option.fallback() + "`.";
        boolean ofTheBuild = field.getDeclaringRecord() == PipelineOptions.class
                && !Fields.of(CellOptions.class).containsKey(field.getName());
        assertThat(option.help()).as(field.getName()).endsWith(".");
        return option.help()
                + fallback
                + (option.perToolchain() && step.equals("gpuPipeline") ? " Per toolchain." : "")
                + (ofTheBuild ? " Not in a cell." : "");
    }

    private static String withoutLinks(String markdown) {
        return markdown.replaceAll("\\[([^\\[\\]]+)]\\([\\w#.-]+\\)", "$1");
    }

    /** What follows the mark in a file must be the text. */
    private static void hold(String file, String mark, String text) throws IOException {
        Path path = Checkout.root().resolve(file);
        String saved = Files.readString(path);
        String wanted = saved.substring(0, saved.indexOf(mark)) + text;
        if (Boolean.getBoolean("reference.write")) {
            Files.writeString(path, wanted);
        }
        assertThat(path)
                .as("Write it again: mvn test -Dtest=OptionReferenceTest -Dreference.write")
                .hasContent(wanted);
    }

    @Test
    void theReferenceHasEveryField() throws IOException {
        List<String> sections = new ArrayList<>();
        steps().forEach((step, fields) -> {
            StringBuilder table = new StringBuilder("## " + step + "\n\n| Option | Meaning |\n|---|---|\n");
            fields.forEach((name, field) -> table.append("| `" + name + "` | " + help(step, field) + " |\n"));
            sections.add(table.toString());
        });
        hold("docs/reference/options.md", "## gpuPipeline", String.join("\n", sections));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gpuPipeline", "cmakeProject", "runCtest", "runCells"})
    void soHasTheHelpOfALibraryStep(String step) throws IOException {
        int column = steps().get(step).keySet().stream()
                        .mapToInt(String::length)
                        .max()
                        .orElseThrow()
                + 2;
        StringBuilder text = new StringBuilder(HEADING + "\n");
        steps().get(step).forEach((name, field) -> {
            String wrapped = withoutLinks(help(step, field))
                    .replace("`", "")
                    .replaceAll("(.{1," + (WIDTH - column) + "})( |$)", "$1\n");
            text.append(name).append(wrapped.indent(column).substring(name.length()));
        });
        hold("vars/" + step + ".txt", HEADING, text.toString());
    }

    @Test
    void soHasTheHelpOfGpuPlacement() throws IOException {
        StringBuilder html = new StringBuilder("  <dl>\n");
        steps().get("gpuPlacement")
                .forEach((name, field) -> html.append("    <dt>" + name + "</dt><dd>"
                        + withoutLinks(help("gpuPlacement", field)).replaceAll("`(.*?)`", "<code>$1</code>")
                        + "</dd>\n"));
        hold(
                "src/plugin/src/main/resources/io/jenkins/plugins/gpuci/plugin/library/GpuPlacementStep/help.html",
                "  <dl>",
                html + "  </dl>\n</div>\n");
    }
}
