package io.jenkins.plugins.gpuci.cli.run.build;

import java.io.PrintWriter;
import java.util.Comparator;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The build's console. Secrets never reach it. */
public final class Log {
    private final PrintWriter out;
    private final Set<String> secrets;
    private final Consumer<String> listener;

    public Log(PrintWriter out) {
        this(
                out,
                new TreeSet<>(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder())),
                line -> {});
    }

    private Log(PrintWriter out, Set<String> secrets, Consumer<String> listener) {
        this.out = out;
        this.secrets = secrets;
        this.listener = listener;
    }

    /** The same console, with each line also handed on as it is shown. */
    public Log copiedTo(Consumer<String> reader) {
        return new Log(out, secrets, reader);
    }

    /** Line by line, since that is how output arrives. */
    public synchronized void mask(String secret) {
        secret.lines().filter(line -> !line.isBlank()).forEach(secrets::add);
    }

    public synchronized void line(String text) {
        String shown = text;
        for (String secret : secrets) {
            shown = shown.replace(secret, "****");
        }
        out.println(shown);
        out.flush();
        listener.accept(shown);
    }

    /** The runner's own remarks, as opposed to the pipeline's output. */
    public void note(String text) {
        line("[gpu-ci] " + text);
    }
}
