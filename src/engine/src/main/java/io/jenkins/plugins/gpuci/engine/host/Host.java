package io.jenkins.plugins.gpuci.engine.host;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The machine that the engine runs on.
 *
 * @param root where {@code /sys}, {@code /dev}, {@code /etc}, {@code /opt} and {@code /usr/local} are read from
 */
public record Host(Os os, Path root, Map<String, String> environment) {
    public Host {
        environment = os.variables(environment);
    }

    /** This machine, under the root that {@code GPU_CI_SYSROOT} names, if any. */
    public static Host current() {
        return of(System.getenv());
    }

    /** This machine, as a process with the given variables sees it. */
    public static Host of(Map<String, String> environment) {
        return new Host(Os.current(), Path.of(environment.getOrDefault("GPU_CI_SYSROOT", "/")), environment);
    }

    public Host withRoot(Path newRoot) {
        return new Host(os, newRoot, environment);
    }

    public Host withEnvironment(Map<String, String> variables) {
        return new Host(os, root, variables);
    }

    /** A system path such as {@code /sys/class/kfd}, under this host's root. */
    public Path path(String absolute) {
        return root.resolve(absolute.substring(1));
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name));
    }

    /** Finds a program on {@code PATH}. */
    public Optional<Path> which(String program) {
        // java.io.File, because Windows PATHs often hold entries that Path refuses to parse.
        return Arrays.stream(variable("PATH").orElse("").split(File.pathSeparator))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> new File(folder, os.executable(program)))
                .filter(File::isFile)
                .map(File::toPath)
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Prepares a program that has this host's variables, and none of this process's. */
    public ProcessBuilder process(List<String> command) {
        return Command.builder(command, environment);
    }
}
