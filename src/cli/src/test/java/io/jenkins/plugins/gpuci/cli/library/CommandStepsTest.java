package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Os;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandStepsTest {
    static final List<String> AWKWARD = List.of(
            "plain",
            "two words",
            "",
            "$(touch x) `id` $HOME %PATH%",
            "it's",
            "‘curly’",
            "say \"hi\" now",
            "a\\\"b",
            "C:\\Program Files\\",
            "; exit 9 & | >x",
            "*",
            "~",
            "--%",
            "-DX=a.b;c",
            "line\nbreak",
            "é");

    @TempDir
    Path scratch;

    /** Each argument comes from a parameter, and must come back between brackets. */
    static LocalRun echoing(List<String> arguments, Path scratch) throws IOException {
        String declarations = IntStream.range(0, arguments.size())
                .mapToObj(i -> "string(name: 'P" + i + "')")
                .collect(Collectors.joining(","));
        LocalRun run = LocalRun.script(
                "properties([parameters([" + declarations + "])])\n"
                        + "node { runCommand(['printf', '[%s]'] + (0..<params.size()).collect { params['P' + it] }) }",
                scratch);
        IntStream.range(0, arguments.size()).forEach(i -> run.param("P" + i, arguments.get(i)));
        return run;
    }

    static String bracketed(List<String> arguments) {
        return arguments.stream().map(argument -> "[" + argument + "]").collect(Collectors.joining());
    }

    @Test
    void argumentsReachAProgramAsText() throws IOException {
        assertThat(echoing(AWKWARD, scratch).run().log()).contains(bracketed(AWKWARD));
    }

    @Test
    void onWindowsACommandsExitCodeIsTheScripts() throws IOException {
        assertThat(LocalRun.script("node { runCommand(['cmake', \"it's\"]) }", scratch)
                        .dryRun(Os.WINDOWS)
                        .run()
                        .commands())
                .containsExactly("$global:LASTEXITCODE = 127\n& 'cmake' 'it''s'\nexit $LASTEXITCODE");
    }

    @Test
    void listsAndProgramsAreReadAsPeopleTypeThem() throws IOException {
        var run = LocalRun.script(
                        """
                ['12.10, 13', ' 12.10 13 ', '12.10\\r\\n13\\r\\n', '12.10;13,', [12.10, 13], ["${12.10}, 13"]].each {
                    assert splitList(it) == ['12.10', '13']
                }
                assert splitList(null) == [] && splitList(' ') == []
                node { assert hasCommand('sh') && !hasCommand('sh; true') }""",
                        scratch)
                .run();
        assertThat(run.result()).as(run.log()).isEqualTo("SUCCESS");
    }

    @ParameterizedTest
    @CsvSource({
        "cmakeProject, defintions, definitions",
        "cmakeProject, arch, architectures",
        "cmakeProject, build_type, buildType",
        "cmakeProject, buildDir, build",
        "runCtest, label, labels",
        "gpuPipeline, CUDA, cuda",
        "gpuPipeline, cell, cells",
        "gpuPipeline, parallel, maxParallel",
    })
    void aMisspeltOptionNamesTheNearest(String step, String typed, String meant) throws IOException {
        var run = LocalRun.script(step + "(" + typed + ": 'x')", scratch).run();
        assertThat(run.log()).contains(step + " has no option '" + typed + "'. Did you mean '" + meant + "'?");
    }
}
