package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.workflows.Event;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EventsTest {
    @TempDir
    Path scratch;

    LocalRun dry(Port port, Event event) throws Exception {
        Path project = scratch.resolve(port.id());
        if (!Files.exists(project)) {
            GitRepository.of(port, project).git("remote", "add", "origin", "https://github.localhost/owner/project");
        }
        LocalRun run = PortRuns.onlyLinux(port, LocalRun.of(project, scratch).dryRun(Os.LINUX))
                .env("GPU_CI_RELEASE_AGENTS", "os-linux");
        event.variables().forEach(run::env);
        return run;
    }

    @ParameterizedTest
    @EnumSource
    void buildsTheEventsThatTheOriginalBuilds(Port port) throws Exception {
        for (Event event : Event.values()) {
            var outcome = dry(port, event).run();
            assertThat(outcome.result())
                    .as("%s: %s", event, outcome)
                    .isEqualTo(port.builds(event) ? "SUCCESS" : "NOT_BUILT");
            assertThat(outcome.commands().isEmpty()).as("%s", event).isNotEqualTo(port.builds(event));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "PUSH_TO_MASTER, false, passed",
        "PULL_REQUEST_AGAINST_MASTER, true, skipped",
        "PUSH_TO_FEATURE, true, skipped",
    })
    void zludaReleasesOnlyWhatWasPushedToMaster(Event event, String publish, String release) throws Exception {
        assertThat(dry(Port.ZLUDA, event).param("PUBLISH", publish).run().stages())
                .containsEntry("Release", release);
    }

    @Test
    void zludaReleasesNothingWhileAPlatformIsUnbuilt() {
        var outcome = PortRuns.dry(Port.ZLUDA, Os.LINUX, scratch)
                .param("PUBLISH", "true")
                .run();
        assertThat(outcome.stages()).containsEntry("build-linux", "passed").containsEntry("Release", "skipped");
    }

    @Test
    void ginkgoOpensNoSessionUnlessAPersonStartedTheBuild() throws Exception {
        var outcome = dry(Port.GINKGO, Event.PUSH_TO_MASTER)
                .param("debug_enabled", "true")
                .run();
        assertThat(outcome.result()).isEqualTo("SUCCESS");
        assertThat(outcome.commands()).noneMatch(command -> command.contains("debug-over-ssh"));
    }

    @ParameterizedTest
    @CsvSource({
        "release/*, release/1.7, SUCCESS",
        "release/*, release/1/7, NOT_BUILT",
        "v1.0, v1x0, NOT_BUILT",
        "c++(é), c++(é), SUCCESS",
    })
    void onlyStarsAreSpecialInAPattern(String pattern, String branch, String result) throws IOException {
        var outcome = LocalRun.script("acceptEvent(push: '" + pattern + "')", scratch)
                .env("BRANCH_NAME", branch)
                .run();
        assertThat(outcome.result()).isEqualTo(result);
    }
}
