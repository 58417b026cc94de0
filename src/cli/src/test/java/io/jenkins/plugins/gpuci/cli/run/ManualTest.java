package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualTest {
    @TempDir
    Path scratch;

    static Stream<String> examples() throws IOException {
        return Stream.concat(
                Manual.examples("groovy").filter(example -> example.contains("gpuPipeline(cuda: ['12.1', '13']")),
                Stream.of(Files.readString(Checkout.root().resolve("examples/saxpy/matrix.Jenkinsfile"))));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void theFirstExampleHasItsThreeCells(String jenkinsfile) throws IOException {
        var run = LocalRun.script(jenkinsfile, scratch).dryRun(Os.LINUX).run();
        assertThat(run.stages())
                .as(run.log())
                .isEqualTo(Map.of("cuda-12.1", "passed", "cuda-13", "passed", "rocm-6.0.2", "passed"));
    }

    /** The others need Jenkins, which validates every example in the plugin's tests. */
    static Stream<String> examplesInTheSubset() throws IOException {
        return Manual.examples("groovy").filter(example -> !example.matches("(?s).*(inGpuContainer|tools \\{).*"));
    }

    @ParameterizedTest
    @MethodSource("examplesInTheSubset")
    void anExampleNamesOnlyStepsAndArgumentsThatExist(String jenkinsfile) throws IOException {
        var run = LocalRun.script(jenkinsfile, scratch).dryRun(Os.LINUX).run();
        assertThat(run.status()).as(run.log()).isZero();
    }
}
