package io.jenkins.plugins.gpuci.engine.host;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The machine that the engine runs on.
 *
 * @param root where {@code /sys}, {@code /dev}, {@code /etc}, {@code /opt} and {@code /usr/local} are read from
 */
public record Host(Os os, Path root, Map<String, String> environment) {
    private static final String STARTABLE = "\\.(com|exe|bat|cmd)";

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
                .map(folder -> os == Os.WINDOWS ? folder.replace("\"", "") : folder)
                .filter(folder -> !folder.isEmpty())
                .flatMap(folder -> program(new File(folder, program)).stream())
                .findFirst();
    }

    /** The program that a path means. On Windows it may lack its extension. */
    public Optional<Path> program(File path) {
        return extensions(path.getName())
                .map(extension -> new File(path + extension))
                .filter(File::isFile)
                .map(File::toPath)
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** {@code PATHEXT} also lists kinds of script that only a shell can start. */
    private Stream<String> extensions(String name) {
        if (os != Os.WINDOWS || name.matches("(?i).+" + STARTABLE)) {
            return Stream.of("");
        }
        return Texts.items(variable("PATHEXT").orElse(".COM;.EXE;.BAT;.CMD").toLowerCase(Locale.ROOT))
                .filter(extension -> extension.matches(STARTABLE));
    }

    /** Prepares a program that has this host's variables, and none of this process's. */
    public ProcessBuilder process(List<String> command) throws GpuCiException {
        return Command.builder(command, environment);
    }
}
