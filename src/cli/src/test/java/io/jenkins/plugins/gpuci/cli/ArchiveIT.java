package io.jenkins.plugins.gpuci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The released archive, unpacked away from the checkout and started through a link, as a user would. */
class ArchiveIT {
    @TempDir
    static Path scratch;

    static Path unpacked;
    static Path launcher;

    @BeforeAll
    static void unpack() throws IOException {
        Path folder = scratch.resolve("with spaces");
        try (var zip = ZipFile.builder()
                .setPath(Checkout.root().resolve("src/cli/target/gpu-ci-cli.zip"))
                .get()) {
            for (var entry : Collections.list(zip.getEntries())) {
                Path file = folder.resolve(entry.getName());
                if (!entry.isDirectory()) {
                    Files.createDirectories(file.getParent());
                    Files.copy(zip.getInputStream(entry), file);
                    file.toFile().setExecutable((entry.getUnixMode() & 0100) != 0);
                }
            }
        }
        unpacked = folder.resolve("gpu-ci");
        launcher = Files.createSymbolicLink(scratch.resolve("gpu-ci"), unpacked.resolve("gpu-ci"));
    }

    private static Process start(Path log, String... arguments) throws IOException {
        var builder = new ProcessBuilder(launcher.toString())
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("GPU_CI_HOME", scratch.resolve("home").toString());
        return builder.start();
    }

    @Test
    void itRunsItsExampleWithItsOwnLibrary() throws Exception {
        Path log = scratch.resolve("example.log");
        int status = start(log, "run", unpacked.resolve("examples/saxpy").toString(), "--dry-run")
                .waitFor();
        assertThat(log).content().contains("+ cmake --build build", "Kernel tests  would run");
        assertThat(status).isZero();
    }

    @Test
    @Timeout(120)
    void stoppingItEndsTheCommandAndRunsTheCleanUp() throws Exception {
        Path project = Files.createDirectory(scratch.resolve("slow"));
        Files.writeString(
                project.resolve("Jenkinsfile"), "node { try { sh 'sleep 600' } finally { sh 'echo cleaned' } }");
        Path log = scratch.resolve("slow.log");
        Process run = start(log, "run", "slow");
        while (run.isAlive() && !Files.readString(log).contains("+ sleep")) {
            Thread.sleep(50);
        }
        List<ProcessHandle> commands = run.descendants().toList();
        run.destroy();
        run.waitFor();
        assertThat(log).content().contains("\ncleaned\n", "Result: ABORTED");
        assertThat(commands)
                .isNotEmpty()
                .allSatisfy(command -> assertThat(command.info().command()).isEmpty());
    }
}
