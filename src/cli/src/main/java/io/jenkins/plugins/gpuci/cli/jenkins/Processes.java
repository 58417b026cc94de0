package io.jenkins.plugins.gpuci.cli.jenkins;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The programs that the throwaway Jenkins needs, each with a log of its own. Closing ends those that still run. */
final class Processes implements AutoCloseable {
    private static final int SHOWN_LINES = 40;

    private final Host host;
    private final Path logs;
    private final List<Process> started = new ArrayList<>();

    record Started(String name, Process process, Path log) {
        /** With the end of the log, which is about to be deleted. */
        GpuCiException failure(String what) throws IOException {
            List<String> lines = Texts.in(log).lines().toList();
            return new GpuCiException(name + " " + what + "; its last output was:\n"
                    + String.join("\n", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size())));
        }
    }

    Processes(Host host, Path logs) {
        this.host = host;
        this.logs = logs;
    }

    Started start(String name, Path directory, Map<String, String> variables, List<String> command) throws IOException {
        Path log = logs.resolve(name + ".log");
        ProcessBuilder builder = host.process(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());

        // Whatever Jenkins or repository the user has set up is none of this one's business.
        builder.environment().keySet().removeIf(variable -> variable.matches("(CASC|GIT|JENKINS)_.*"));
        builder.environment().putAll(variables);
        Process process = builder.start();
        started.add(process);
        return new Started(name, process, log);
    }

    /** Runs a program from {@code PATH} to its end. */
    void run(Path directory, String program, String... arguments) throws IOException, InterruptedException {
        Path file = host.which(program).orElseThrow(() -> new GpuCiException(program + " is not on PATH; install it"));
        Started running = start(
                program,
                directory,
                Map.of(),
                Stream.concat(Stream.of(file.toString()), Stream.of(arguments)).toList());
        if (running.process().waitFor() != 0) {
            throw running.failure("failed");
        }
    }

    /** By force, since nothing of theirs is kept. */
    @Override
    public void close() {
        for (Process process : started) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly().onExit().join();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
