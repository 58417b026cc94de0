package io.jenkins.plugins.gpuci.cli.jenkins;

import io.jenkins.plugins.gpuci.cli.support.FileSets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Git repositories of the six sample projects, as the checkout has them now, committed or not. */
record SampleRepositories(Path checkout, Path folder, Processes processes) {
    private static final List<String> PORTS = List.of("zluda", "clic", "hamr", "quda", "ginkgo");

    /** Each job's repository, by the job's name. */
    Map<String, Path> jobs() throws IOException, InterruptedException {
        Map<String, Path> jobs = new LinkedHashMap<>();
        jobs.put("saxpy", commit(copy(checkout.resolve("examples/saxpy"), "saxpy")));
        for (String port : PORTS) {
            Path project = copy(checkout.resolve("test/projects").resolve(port), port);
            Files.copy(checkout.resolve("jenkinsfiles").resolve(port + ".Jenkinsfile"), project.resolve("Jenkinsfile"));
            jobs.put(port, commit(project));
        }
        return jobs;
    }

    private Path copy(Path from, String name) throws IOException {
        FileSets.copy(from, FileSets.match(from, "**", "target/, build/"), folder.resolve(name));
        return folder.resolve(name);
    }

    private Path commit(Path repository) throws IOException, InterruptedException {
        processes.run(repository, "git", "init", "--initial-branch=master");
        processes.run(repository, "git", "add", "--all");
        processes.run(
                repository,
                "git",
                "-c",
                "user.name=gpu-ci",
                "-c",
                "user.email=gpu-ci@localhost",
                "commit",
                "--no-gpg-sign",
                "--no-verify",
                "--message=Snapshot of the checkout");
        return repository;
    }
}
