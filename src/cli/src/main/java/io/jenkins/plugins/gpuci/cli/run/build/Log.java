package io.jenkins.plugins.gpuci.cli.run.build;

import java.io.Closeable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The build's console. Secrets never reach it. */
public final class Log {
    private final PrintWriter out;
    private final Map<String, Pattern> secrets =
            new TreeMap<>(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));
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
        secret.lines().filter(line -> !line.isBlank()).forEach(line -> secrets.put(line, inAnyCodePage(line)));
    }

    /** cmd prints what is not ASCII in the console's code page, or as question marks. */
    private static Pattern inAnyCodePage(String secret) {
        return Pattern.compile(Stream.of(secret.split("\\P{ASCII}+", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining("[?\\P{ASCII}]+")));
    }

    public synchronized void line(String text) {
        String shown = text;
        for (Pattern secret : secrets.values()) {
            shown = secret.matcher(shown).replaceAll("****");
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
