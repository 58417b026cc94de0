package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pull request builder plugin has variables of its own, and its jobs name a branch too. */
class PullRequestBuilderTest {
    @TempDir
    Path scratch;

    private LocalRun.Outcome build(String script) throws IOException {
        return LocalRun.script(script, scratch)
                .env("BRANCH_NAME", "master")
                .env("ghprbPullId", "7")
                .env("ghprbTargetBranch", "develop")
                .run();
    }

    @Test
    void itsBuildIsAPullRequestAgainstItsTarget() throws IOException {
        assertThat(build("acceptEvent(pullRequest: 'develop')").result()).isEqualTo("SUCCESS");
        assertThat(build("acceptEvent(push: 'master', pullRequest: 'master')").result())
                .isEqualTo("NOT_BUILT");
    }

    @Test
    void itsBuildIsNeverReleased() throws IOException {
        assertThat(build("shouldPublish(results: ['built'], requested: true)").log())
                .contains("No release: this is a pull request.");
    }
}
