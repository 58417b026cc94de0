package io.jenkins.plugins.gpuci.cli.run.build;

import java.io.Closeable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The build's console. Secrets never reach it. */
public final class Log {
    private final PrintWriter out;
    private final Set<String> secrets =
            new TreeSet<>(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));
    private final List<Consumer<String>> readers = new ArrayList<>();

    public Log(PrintWriter out) {
        this.out = out;
    }

    /** Hands on each line as it is shown, until the result is closed. */
    public synchronized Closeable copyTo(Consumer<String> reader) {
        readers.add(reader);
        return () -> forget(reader);
    }

    private synchronized void forget(Consumer<String> reader) {
        readers.remove(reader);
    }

    /** Line by line, since that is how output arrives. */
    public synchronized void mask(String secret) {
        secret.lines()
                .filter(line -> !line.isBlank())
                .flatMap(CodePages::spellings)
                .forEach(secrets::add);
    }

    public synchronized void line(String text) {
        String shown = text;
        for (String secret : secrets) {
            shown = shown.replace(secret, "****");
        }
        out.println(shown);
        out.flush();
        for (Consumer<String> reader : readers) {
            reader.accept(shown);
        }
    }

    /** The runner's own remarks, as opposed to the pipeline's output. */
    public void note(String text) {
        line("[gpu-ci] " + text);
    }
}
