package io.jenkins.plugins.gpuci.cli.jenkins;

import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Fills a new {@code JENKINS_HOME}, so that Jenkins is closed to the network from its very first start. */
record JenkinsHome(Path folder) {
    void write(Controller controller, List<String> labels, List<Source> sources, Map<String, Path> jobs)
            throws IOException {

        Files.createDirectories(folder);
        Path agentRoot = folder.resolveSibling(Controller.AGENT);
        List<String> sourceIds = sources.stream().map(Source::id).toList();
        // JSON strings are YAML strings.
        Files.writeString(
                folder.resolve("jenkins.yaml"),
                Texts.resource(JenkinsHome.class, "jenkins.yaml")
                        .replace("@USER@", Controller.USER)
                        .replace("@PASSWORD@", controller.password())
                        .replace("@AGENT@", Controller.AGENT)
                        .replace("@URL@", controller.url().toString())
                        .replace("@AGENT_ROOT@", Json.MAPPER.writeValueAsString(agentRoot.toString()))
                        .replace("@SOURCES@", Json.MAPPER.writeValueAsString(sourceIds))
                        .replace("@LABELS@", Json.MAPPER.writeValueAsString(String.join(" ", labels))));
        for (Map.Entry<String, Path> job : jobs.entrySet()) {
            Path jobFolder = Files.createDirectories(folder.resolve("jobs").resolve(job.getKey()));
            String repository = job.getValue().toUri().toString().replace("&", "%26");
            Files.writeString(
                    jobFolder.resolve("config.xml"),
                    Texts.resource(JenkinsHome.class, "job.xml").replace("@REPOSITORY@", repository));
        }
    }
}
