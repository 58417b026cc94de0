package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.CondaForge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Windows form of a command, run by real PowerShell 7 on this machine. */
@Tag("toolchains")
class PowerShellCommandTest {
    @TempDir
    Path scratch;

    private Command.Completed runAsOnWindows(LocalRun pipeline) throws Exception {
        Path script = Files.writeString(
                scratch.resolve("script.ps1"),
                pipeline.dryRun(Os.WINDOWS).run().commands().get(0));
        Path bin = CondaForge.install("powershell");
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("DOTNET_ROOT", bin.resolveSibling("lib/dotnet").toString());
        environment.put("POWERSHELL_TELEMETRY_OPTOUT", "1");
        environment.put("POWERSHELL_UPDATECHECK", "Off");
        return new Command(
                        List.of(bin.resolve("pwsh").toString(), "-NoProfile", "-File", script.toString()),
                        environment,
                        Duration.ofMinutes(1))
                .run();
    }

    @Test
    void argumentsReachAProgramAsText() throws Exception {
        List<String> passedDirectly = CommandStepsTest.AWKWARD.stream()
                .filter(word -> word.matches("[^\"]*[^\"\\\\]") && !word.equals("--%"))
                .toList();
        for (List<String> arguments : List.of(passedDirectly, CommandStepsTest.AWKWARD)) {
            assertThat(runAsOnWindows(CommandStepsTest.echoing(arguments, scratch))
                            .output())
                    .isEqualTo(CommandStepsTest.bracketed(arguments));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            'true'               | 0
            'sh', '-c', 'exit 3' | 3
            'false', ''          | 1
            'no-such-program'    | 127""")
    void theExitCodeIsTheProgramsOwn(String words, int status) throws Exception {
        assertThat(runAsOnWindows(LocalRun.script("node { runCommand([" + words + "]) }", scratch))
                        .status())
                .isEqualTo(status);
    }
}
