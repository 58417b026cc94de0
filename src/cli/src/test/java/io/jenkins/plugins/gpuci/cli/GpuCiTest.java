package io.jenkins.plugins.gpuci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GpuCiTest {
    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            rnu                              | Unmatched argument
            run DIR --os windows             | --os needs --dry-run
            run DIR/none                     | is not a folder
            run DIR -f other                 | there is no file
            run DIR -p NAME                  | PARAM=VALUE
            run DIR --credential id=s3cret   | takes the name of a file
            run DIR --cell a                 | This run has no cells
            run DIR --source nowhere         | nowhere
            jenkins --source nowhere         | nowhere
            jenkins --port 70000             | --port is from 0 to 65535""")
    void wrongUsageExitsWithTwo(String arguments, String message) throws IOException {
        Files.writeString(scratch.resolve("Jenkinsfile"), "echo ''");
        var result = Cli.run(
                Map.of("GPU_CI_HOME", scratch.resolve("home").toString()),
                Stream.of(arguments.split(" "))
                        .map(word -> word.replace("DIR", scratch.toString()))
                        .toArray(String[]::new));
        assertThat(result.err()).contains(message, "--help").doesNotContain("s3cret");
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void aProjectInsideTheFolderThatRunsEmptyIsRefused() throws IOException {
        Path project = Files.createDirectories(scratch.toRealPath().resolve("runs/project"));
        Files.writeString(project.resolve("Jenkinsfile"), "echo ''");
        var result = Cli.run(Map.of("GPU_CI_HOME", scratch.toRealPath().toString()), "run", project.toString());
        assertThat(result.err()).contains("copy it elsewhere first");
        assertThat(project.resolve("Jenkinsfile")).exists();
    }

    @Test
    void aFailureIsOneLineAndExitsWithOne() throws IOException {
        try (var taken = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
            var result = Cli.run(Map.of(), "jenkins", "--port", "" + taken.getLocalPort());
            assertThat(result.err())
                    .hasLineCount(1)
                    .startsWith("gpu-ci: Cannot listen on port")
                    .contains("--port");
            assertThat(result.status()).isOne();
        }
    }
}
