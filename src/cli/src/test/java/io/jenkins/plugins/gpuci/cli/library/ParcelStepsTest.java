package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParcelStepsTest {
    @TempDir
    Path scratch;

    private LocalRun carrying() throws IOException {
        String jenkinsfile =
                """
                String first = null
                gpuPipeline(buildOn: 'pool', preset: 'ci', cells: [[name: 'a b', gpus: 1]],
                    beforeBuild: { first = env.WORKSPACE }, afterTests: { sh "test ! -e '${first}'" })""";
        return withACard(jenkinsfile);
    }

    private LocalRun withACard(String jenkinsfile) throws IOException {
        return LocalRun.of(Checkout.root().resolve("test/cmake/carried"), scratch)
                .jenkinsfile(Files.writeString(scratch.resolve("Jenkinsfile"), jenkinsfile))
                .machine(new FakeGpuMachine(scratch.resolve("machine")).nvidia(FakeGpuMachine.H100, 1));
    }

    @Test
    void testsPassElsewhereWithTheFirstWorkspaceHidden() throws IOException {
        var run = carrying().run();
        assertThat(run.log()).containsPattern("Packed \\d+ files for the tests").contains("Result: SUCCESS");
        assertThat(run.tests()).hasSize(6).allMatch(test -> test.endsWith("PASSED"));
    }

    @Test
    void whatLeaveBehindNamesDoesNotTravel() throws IOException {
        var run = withACard(
                        """
                        gpuPipeline(buildOn: 'pool', cells: [[name: 'a', gpus: 1]], leaveBehind: ['**/*.o', 'docs/, *.typo'],
                            build: { sh 'mkdir -p out/deep docs/html; touch a.o out/deep/b.o out/kept docs/html/index' },
                            test: { sh 'echo found $(find out docs *.o -type f 2>/dev/null).' })""")
                .run();
        assertThat(run.log())
                .contains("found out/kept.", "Left 3 behind.", "No file matches '*.typo' of leaveBehind.")
                .containsOnlyOnce("No file matches");
    }

    @Test
    void aBuildThatFailsForWantOfItsFilesMakesAPassingTestUnstable() throws IOException {
        var run = withACard(
                        """
                        gpuPipeline(buildOn: 'pool', cells: [[name: 'a', gpus: 1]], requireGpuUse: false,
                            leaveBehind: 'answer.cpp', targets: 'archived', test: { sh '! cmake --build build' })""")
                .run();
        assertThat(run.log()).contains("A build that a test ran has failed", "Result: UNSTABLE");
    }

    @Test
    void aDryRunCarriesNothing() throws IOException {
        var run = carrying().dryRun(Os.LINUX).run();
        assertThat(run.log()).contains("Result: SUCCESS").doesNotContain("Packed");
    }
}
