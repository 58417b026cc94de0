package io.jenkins.plugins.gpuci.engine.host;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** An external program, run without a shell and with a deadline. */
public record Command(List<String> arguments, Map<String, String> environment, Duration deadline) {
    private static final int OUTPUT_LIMIT_BYTES = 16 << 20;
    private static final int LAST_WORDS_LENGTH = 300;

    /** @param output standard output and standard error together */
    public record Completed(int status, String output) {
        public boolean succeeded() {
            return status == 0;
        }

        /** The end of a failed program's output, on one line. */
        public String lastWords() {
            String end = output.substring(Math.max(0, output.length() - LAST_WORDS_LENGTH));
            return end.isBlank() ? "exit status " + status : end.strip().replaceAll("\\s+", " ");
        }
    }

    /** The deadline passed and the program was told to die, which one stuck in a driver call cannot do. */
    public static final class TimedOut extends GpuCiException {
        private static final long serialVersionUID = 1L;

        private final transient CompletableFuture<?> exit;

        TimedOut(String message, CompletableFuture<?> exit) {
            super(message);
            this.exit = exit;
        }

        /** Completes once the process is really gone. */
        public CompletableFuture<?> exit() {
            return exit;
        }
    }

    public Command(String program, List<String> arguments, Map<String, String> environment, Duration deadline) {
        this(Stream.concat(Stream.of(program), arguments.stream()).toList(), environment, deadline);
    }

    /** For a program that is followed as it runs. It has these variables, and none of this process's. */
    public static ProcessBuilder builder(List<String> arguments, Map<String, String> environment)
            throws GpuCiException {
        ProcessBuilder builder = new ProcessBuilder(arguments);
        builder.environment().clear();
        builder.environment().putAll(environment);
        if (Os.current() == Os.WINDOWS) {
            WindowsCommandLine.protect(builder);
        }
        return builder;
    }

    public Completed run() throws IOException, InterruptedException {
        return run(builder(arguments, environment));
    }

    public Completed runIn(Path folder) throws IOException, InterruptedException {
        return run(builder(arguments, environment).directory(folder.toFile()));
    }

    private Completed run(ProcessBuilder builder) throws IOException, InterruptedException {
        // A file, not a pipe: a stuck child would keep a reading thread blocked for ever.
        Path output = Files.createTempFile("gpu-ci-", ".out");
        try {
            int status = await(start(builder, output));
            try (InputStream in = Files.newInputStream(output)) {
                return new Completed(status, new String(in.readNBytes(OUTPUT_LIMIT_BYTES), StandardCharsets.UTF_8));
            }
        } finally {
            // Windows refuses while a stuck child has it open.
            if (!output.toFile().delete()) {
                output.toFile().deleteOnExit();
            }
        }
    }

    private static Process start(ProcessBuilder builder, Path output) throws IOException {
        Process process = builder.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        process.getOutputStream().close();
        return process;
    }

    private int await(Process process) throws TimedOut, InterruptedException {
        try {
            if (process.waitFor(deadline.toMillis(), TimeUnit.MILLISECONDS)) {
                return process.exitValue();
            }
            throw new TimedOut(
                    arguments.get(0) + " did not finish within " + deadline.toSeconds() + " s", process.onExit());
        } finally {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        }
    }
}
