package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.jenkins.plugins.gpuci.cli.run.build.ShellCall;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Windows and macOS cells, command by command, in a dry run. */
class OtherPlatformsTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({"ZLUDA, WINDOWS", "CLIC, WINDOWS", "GINKGO, WINDOWS", "CLIC, MACOS"})
    void runsTheWorkflowsCommands(Port port, Os os) throws IOException {
        List<ShellCall> calls = PortRuns.dry(port, os, scratch).run().shellCalls();
        assertThat(calls).extracting(ShellCall::shell).containsOnly(os == Os.WINDOWS ? "powershell" : "sh");
        List<String> transcript = Stream.concat(
                        calls.stream().map(call -> "# " + call.stage()).distinct(),
                        calls.stream().flatMap(OtherPlatformsTest::lines))
                .toList();
        assertThat(transcript).containsExactlyElementsOf(port.transcript(os.id()));
    }

    private static Stream<String> lines(ShellCall call) {
        String program = call.environment().get("GPU_CI_PROGRAM");
        return program != null
                ? Stream.of("# looks for " + program)
                : call.script()
                        .replace(call.environment().get("WORKSPACE"), "$WORKSPACE")
                        .lines()
                        .map(String::strip);
    }

    @Test
    void cellsForOtherSystemsKeepTheirNamesAndAreSkipped() {
        assertThat(PortRuns.dry(Port.CLIC, Os.MACOS, scratch).run().stages())
                .contains(
                        entry("ubuntu-latest-g++-Release", "skipped"),
                        entry("windows-latest-cl.exe-Release", "skipped"),
                        entry("macos-latest-clang++-Release", "passed"));
    }

    @Test
    void ginkgoGivesOnlyVisualStudioAToolset() {
        var outcome = PortRuns.dry(Port.GINKGO, Os.WINDOWS, scratch)
                .env("CMAKE_GENERATOR", "Ninja")
                .run();
        assertThat(outcome.commands()).anyMatch(command -> command.contains("'-DGINKGO_WITH_CCACHE=OFF' '-C'"));
    }

    @Test
    void onWindowsTheSessionRunsInMsys2() throws IOException {
        var outcome = PortRuns.dry(Port.GINKGO, Os.WINDOWS, scratch)
                .param("debug_enabled", "true")
                .param("DEBUG_SSH_KEYS", DebugOverSshTest.KEY)
                .run();
        assertThat(outcome.commands())
                .filteredOn(command -> command.contains("& 'C:\\msys64/usr/bin/bash.exe' '--login' "))
                .map(command -> command.replaceFirst("(?s).*debug-over-ssh' '(\\w+)'.*", "$1"))
                .containsExactly("open", "wait", "close");
    }
}
