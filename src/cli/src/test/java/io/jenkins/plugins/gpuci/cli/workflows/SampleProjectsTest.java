package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A sample that builds says something about a port only if it would have refused a bad command line. */
class SampleProjectsTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @EnumSource(names = "ZLUDA", mode = EnumSource.Mode.EXCLUDE)
    void refusesEachMissingOrWrongDefinition(Port port) throws Exception {
        String configure = port.transcript("linux").stream()
                .filter(call -> call.startsWith("cmake -S"))
                .findFirst()
                .orElseThrow();
        List<String> definitions = Stream.of(configure.replace("$", "/").split(" "))
                .filter(word -> word.startsWith("-D")
                        && !word.matches("-D(GPU_TARGETS|CMAKE_HIP_ARCHITECTURES|CMAKE_PROJECT_INCLUDE_BEFORE)=.*"))
                .toList();
        assertThat(definitions).hasSizeGreaterThan(4);
        for (String definition : definitions) {
            String name = definition.replaceFirst("-D(\\w+).*", "$1");
            List<String> others = new ArrayList<>(definitions);
            others.remove(definition);
            assertThat(refusal(port, others)).contains(name);
            others.add("-D" + name + "=wrong");
            assertThat(refusal(port, others)).contains(name);
        }
    }

    private String refusal(Port port, List<String> definitions) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                "cmake",
                "-S",
                port.sample().toString(),
                "-B",
                Files.createTempDirectory(scratch, "build").toString()));
        command.addAll(definitions);
        Command.Completed result = new Command(command, System.getenv(), Duration.ofMinutes(1)).run();
        assertThat(result.succeeded()).isFalse();
        return result.output();
    }
}
