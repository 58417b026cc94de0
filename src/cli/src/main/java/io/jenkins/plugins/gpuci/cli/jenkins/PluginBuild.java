package io.jenkins.plugins.gpuci.cli.jenkins;

import io.jenkins.plugins.gpuci.cli.support.FileSets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FilenameUtils;

/** The plugin, with the Jenkins and the other plugins that its tests run on. Maven fetches them; no update site is asked. */
record PluginBuild(Path war, List<Path> plugins) {
    static PluginBuild run(Path checkout, Path folder, Processes processes) throws IOException, InterruptedException {
        processes.run(
                checkout,
                "mvn",
                "--batch-mode",
                "--quiet",
                "-Pjenkins",
                "--projects",
                "src/plugin",
                "--also-make",
                "-DskipTests",
                "package",
                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
                "-DincludeArtifactIds=jenkins-war",
                "-Dmdep.stripVersion",
                "-DoutputDirectory=" + folder);
        Path target = checkout.resolve("src/plugin/target");
        List<Path> plugins = FileSets.match(target, "gpu-ci.hpi, test-classes/test-dependencies/*.?pi", "").stream()
                .map(target::resolve)
                .toList();
        return new PluginBuild(folder.resolve("jenkins-war.war"), plugins);
    }

    void installInto(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Path plugin : plugins) {
            Files.copy(plugin, folder.resolve(FilenameUtils.getBaseName(plugin.toString()) + ".jpi"));
        }
    }
}
