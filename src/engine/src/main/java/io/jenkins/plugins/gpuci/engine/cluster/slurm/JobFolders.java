package io.jenkins.plugins.gpuci.engine.cluster.slurm;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Where a controller's jobs work, on a file system that the login node and the compute nodes share. All of their workspaces
 * are in one folder, so that a cell has the same path beside any of them, and finds what it cached.
 *
 * @param base the controller's own, since it alone decides who has a cell's path
 */
public record JobFolders(String base) implements Serializable {
    private static final String LOG = "agent.log";
    private static final String SECRET = "secret";
    private static final int LAST_LINES = 5;

    /** Long enough for a controller to restart. After that, nobody is left to cancel the job. */
    private static final String GIVES_UP_AFTER = "30m";

    public String root(String agent) {
        return base + "/" + agent;
    }

    public static String workspaceBeside(String root) {
        return root + "@work";
    }

    public String jar(String version) {
        return base + "/remoting/agent-" + version + ".jar";
    }

    /**
     * A login shell, so that {@code module} is there.
     *
     * @param setup the administrator's commands
     */
    public String script(String agent, String jenkinsUrl, String jar, String store, String setup) {
        List<String> command = List.of(
                "java",
                "-jar",
                jar,
                "-url",
                jenkinsUrl,
                "-name",
                agent,
                "-secret",
                "@" + root(agent) + "/" + SECRET,
                "-webSocket",
                "-jar-cache",
                base + "/remoting/jars",
                "-noReconnectAfter",
                GIVES_UP_AFTER);
        return String.join(
                "\n",
                "#!/bin/bash -l",
                "unset SLURM_EXPORT_ENV",
                "export LANG=\"${LANG:-C.UTF-8}\"",
                Shell.SH.export("GPU_CI_HOME", store),
                "set -e",
                setup.replace("\r\n", "\n"),
                "exec " + Shell.SH.script(command),
                "");
    }

    /** Makes an agent's folder, which only its user may enter, and returns the last arguments of {@code sbatch}. */
    List<String> prepare(String agent, String script, String secret) throws IOException {
        Files.createDirectories(Path.of(base));
        Path folder = Files.createDirectory(
                Path.of(root(agent)),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Files.writeString(folder.resolve(SECRET), secret);
        Path file = Files.writeString(folder.resolve("job.sh"), script);
        return List.of("--chdir=" + folder, "--output=" + LOG, file.toString());
    }

    /** The end of what a job printed, less the frames of stack traces. */
    public String lastWords(String agent) throws IOException {
        Path log = Path.of(root(agent), LOG);
        List<String> lines = Files.exists(log)
                ? Texts.in(log)
                        .lines()
                        .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                        .toList()
                : List.of();
        return lines.stream()
                .skip(Math.max(0, lines.size() - LAST_LINES))
                .map(ReportLimits::text)
                .collect(Collectors.joining("\n"));
    }

    /** Its root, its workspace, and what Jenkins put beside that. */
    public void remove(String agent) throws IOException {
        for (Path entry : Folders.list(Path.of(base))) {
            String name = Folders.name(entry);
            if (name.equals(agent) || name.startsWith(agent + "@")) {
                Folders.delete(entry);
            }
        }
    }
}
