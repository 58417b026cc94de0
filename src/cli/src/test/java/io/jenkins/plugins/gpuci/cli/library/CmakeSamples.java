package io.jenkins.plugins.gpuci.cli.library;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** Runs steps in a checkout of one of the projects in {@code test/cmake}, under a path with spaces. */
final class CmakeSamples {
    private CmakeSamples() {}

    static LocalRun in(String sample, String steps, Path scratch) throws IOException {
        return below(".", sample, steps, scratch);
    }

    /** With the project in a folder of the repository. */
    static LocalRun below(String folder, String sample, String steps, Path scratch) throws IOException {
        LocalRun run = LocalRun.script("node { checkout scm\n" + steps + "\n}", scratch)
                .hostEnv("GPU_CI_HOME", scratch.resolve("a home with spaces").toString());
        Path copy = Files.createDirectories(
                scratch.resolve("project").resolve(folder).normalize());
        PathUtils.copyDirectory(Checkout.root().resolve("test/cmake").resolve(sample), copy);
        return run;
    }
}
