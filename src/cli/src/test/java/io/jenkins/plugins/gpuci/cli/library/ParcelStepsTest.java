package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Os;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParcelStepsTest {
    private static final String CARRYING =
            """
            String first = env.WORKSPACE
            Map parcel = new gpuci.Parcel().send(name: 'a/b: c', build: cmakeProject(preset: 'ci', presetFolder: true).build)
            2.times {
                node {
                    new gpuci.Parcel().receive(parcel)
                    sh "test ! -e '${first}'"
                    runCtest(build: parcel.build)
                }
            }""";

    @TempDir
    Path scratch;

    @Test
    void testsPassElsewhereWithTheFirstWorkspaceHidden() throws IOException {
        var run = CmakeSamples.in("carried", CARRYING, scratch).run();
        assertThat(run.log()).containsPattern("Packed \\d+ files for the tests").contains("Result: SUCCESS");
        assertThat(run.tests()).hasSize(12).allMatch(test -> test.endsWith("PASSED"));
    }

    @Test
    void aDryRunCarriesNothing() throws IOException {
        var run = CmakeSamples.in("carried", CARRYING, scratch).dryRun(Os.LINUX).run();
        assertThat(run.log()).contains("Result: SUCCESS").doesNotContain("Packed");
    }
}
