package io.jenkins.plugins.gpuci.engine.cell.operation;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a build's commands run.
 *
 * @param directory the current one, absolute
 * @param host the agent, with the build's variables
 * @param builds how many are running on the agent, with this one
 * @param dryRun whether to leave every file as it is
 */
public record BuildSite(
        Path directory,
        Host host,
        Commands commands,
        Reports reports,
        int builds,
        Consumer<String> log,
        boolean dryRun) {
    /** Runs a short command as the build would, which may be in a container that the agent is not in. */
    public interface Commands {
        Duration DEADLINE = Duration.ofMinutes(3);

        /** What it printed, whatever its status. */
        String output(List<String> command) throws IOException, InterruptedException;

        /** For a build whose commands the agent starts itself. */
        static Commands of(Host host) {
            return command ->
                    new Command(command, host.environment(), DEADLINE).run().output();
        }
    }

    /** Finds the files that the build's {@code junit} step would read. */
    public interface Reports {
        List<Path> matching(String patterns) throws IOException;
    }

    /** A toolchain that an enclosing step has set up. */
    public record Enclosing(Kind kind, String version, String home) {
        @Override
        public String toString() {
            return kind.displayName() + " " + version + " in " + home;
        }
    }

    public Path resolve(String path) {
        return directory.resolve(path).normalize();
    }

    /** A folder of gpu-ci's own beside the current one. Docker Pipeline mounts it too. */
    public Path scratch(String name) {
        return Path.of(directory + "@tmp", "gpu-ci-" + name);
    }

    /** Empty for the current directory. */
    public String unlessCurrent(Path folder) {
        return folder.equals(directory) ? "" : folder.toString();
    }

    /** A dry run may pretend to be on Windows, so this goes by the spelling. */
    public String absolute(String path) {
        return path.matches("([/\\\\]|[A-Za-z]:).*") ? path : directory + "/" + path;
    }

    public Optional<Enclosing> toolchain(Kind kind) {
        return host.variable(kind.versionVariable())
                .flatMap(version -> host.variable(kind.homeVariable()).map(home -> new Enclosing(kind, version, home)));
    }

    /** One of the build's, unless it is blank. */
    public Optional<String> variable(String name) {
        return host.variable(name).filter(value -> !value.isBlank());
    }

    public boolean holdsCards() {
        return host.variable("GPU_CI_DEVICES").isPresent();
    }

    /** Observed, since a lease decorates the build's launcher as a container does. */
    public boolean isInContainer() throws IOException, InterruptedException {
        String link = "/proc/self/ns/mnt";
        return host.os() == Os.LINUX
                && Files.exists(Path.of(link))
                && !commands.output(List.of("readlink", link))
                        .contains(Files.readSymbolicLink(Path.of(link)).toString());
    }

    /** The host with the variables that the build's commands really get, which in a container include its image's. */
    public Host hostOfCommands() throws IOException, InterruptedException {
        if (!isInContainer()) {
            return host;
        }
        // A launcher may print something of its own first.
        String listing = commands.output(List.of("sh", "-c", "printf '\\0'; cat /proc/self/environ"));
        return host.withEnvironment(Stream.of(listing.split("\0"))
                .skip(1)
                .map(entry -> entry.split("=", 2))
                .filter(entry -> entry.length == 2)
                .collect(Collectors.toMap(entry -> entry[0], entry -> entry[1], (first, later) -> first)));
    }

    /** Where the build's commands find a program. */
    public Optional<String> locate(String program) throws IOException, InterruptedException {
        return host.os() == Os.WINDOWS
                ? host.which(program).map(Path::toString)
                : commands.output(List.of("sh", "-c", "command -v " + program))
                        .lines()
                        .filter(line -> !line.isBlank())
                        .reduce((earlier, last) -> last);
    }

    /** Removes what an earlier run left, so that it is never taken for this one's. */
    public void clear(Path folder) throws IOException {
        if (!dryRun) {
            Folders.delete(folder);
        }
    }

    public void write(Map<Path, String> files) throws IOException {
        for (Map.Entry<Path, String> file : dryRun ? Set.<Map.Entry<Path, String>>of() : files.entrySet()) {
            Files.createDirectories(file.getKey().resolveSibling(""));
            Files.writeString(file.getKey(), file.getValue());
        }
    }
}
