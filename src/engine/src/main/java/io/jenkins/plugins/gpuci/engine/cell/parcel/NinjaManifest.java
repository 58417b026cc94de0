package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out a manifest's commands as Ninja does, which the agent may have only inside an image. All is {@link RawText}. */
final class NinjaManifest {
    private static final Pattern CONTINUATION = Pattern.compile("(\\$\\$)|\\$\r?\n *");
    private static final Pattern REFERENCE = Pattern.compile("\\$(?:([$ :])|\\{([\\w.-]+)}|([\\w-]+))");
    private static final Pattern BINDING = Pattern.compile("( *)([\\w.-]+) *= *(.*)", Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile("(?:\\$.|[^$ :|])++|:|\\|[|@]?");
    private static final Pattern SAFE_IN_A_SHELL = Pattern.compile("[\\w+./-]*");

    /** Deeper than this, a rule's variables or the files name each other, and Ninja itself refuses them. */
    private static final int DEEPEST = 16;

    /** @param words those of its {@code build} line */
    private record Edge(List<String> words, Map<String, String> own, Map<String, String> ofFile) {}

    private final Path folder;
    private final Map<String, Map<String, String>> rules = new HashMap<>();
    private final List<Edge> edges = new ArrayList<>();

    private NinjaManifest(Path folder) {
        this.folder = folder;
    }

    /** In the manifest's order, each with its response file's text, as Ninja hashes it. */
    static List<String> commandsIn(Path file) throws IOException {
        NinjaManifest manifest = new NinjaManifest(Folders.parent(file));
        manifest.read(file.toFile(), new HashMap<>(), 0);
        return manifest.edges.stream().map(manifest::commandOf).toList();
    }

    private void read(File file, Map<String, String> variables, int depth) throws IOException {
        if (!file.isFile() || depth > DEEPEST) {
            return;
        }
        String text = CONTINUATION
                .matcher(RawText.of(Files.readAllBytes(file.toPath())))
                .replaceAll("$1");
        UnaryOperator<String> inFile = name -> variables.getOrDefault(name, "");
        Map<String, String> block = variables;
        boolean inRule = false;
        for (String line : text.split("\r?\n")) {
            Matcher binding = BINDING.matcher(line);
            String[] statement = line.split(" +", 2);
            if (binding.matches()) {
                boolean indented = !binding.group(1).isEmpty();
                String value = indented && inRule ? binding.group(3) : expand(binding.group(3), inFile);
                (indented ? block : variables).put(binding.group(2), value);
            } else if (statement.length == 2 && statement[0].matches("rule|build|pool")) {
                block = new HashMap<>();
                inRule = statement[0].equals("rule");
                if (inRule) {
                    rules.put(statement[1].strip(), block);
                } else if (statement[0].equals("build")) {
                    edges.add(new Edge(
                            WORD.matcher(statement[1])
                                    .results()
                                    .map(MatchResult::group)
                                    .toList(),
                            block,
                            variables));
                }
            } else if (statement.length == 2 && statement[0].matches("include|subninja")) {
                File named = new File(RawText.decoded(expand(statement[1].strip(), inFile)));
                read(
                        named.isAbsolute() ? named : new File(folder.toFile(), named.getPath()),
                        statement[0].equals("include") ? variables : new HashMap<>(variables),
                        depth + 1);
            }
        }
    }

    private String commandOf(Edge edge) {
        String responses = valueOf("rspfile_content", edge, 0);
        return valueOf("command", edge, 0) + (responses.isEmpty() ? "" : ";rspfile=" + responses);
    }

    private String valueOf(String name, Edge edge, int depth) {
        int ruleAt = edge.words().indexOf(":") + 1;
        if (ruleAt == 0 || ruleAt == edge.words().size() || depth > DEEPEST) {
            return "";
        }
        String ofRule = rules.getOrDefault(edge.words().get(ruleAt), Map.of()).get(name);
        return switch (name) {
            case "out" -> String.join(" ", paths(edge, 0));
            case "in" -> String.join(" ", paths(edge, ruleAt + 1));
            case "in_newline" -> String.join("\n", paths(edge, ruleAt + 1));
            default ->
                ofRule == null || edge.own().containsKey(name)
                        ? variableOf(name, edge)
                        : expand(ofRule, inner -> valueOf(inner, edge, depth + 1));
        };
    }

    private static String variableOf(String name, Edge edge) {
        return edge.own().getOrDefault(name, edge.ofFile().getOrDefault(name, ""));
    }

    /** The explicit ones from some word on. */
    private static List<String> paths(Edge edge, int first) {
        return edge.words().stream()
                .skip(first)
                .takeWhile(word -> !word.equals(":") && !word.startsWith("|"))
                .map(word -> canonical(expand(word, name -> variableOf(name, edge))))
                .map(path -> SAFE_IN_A_SHELL.matcher(path).matches() ? path : "'" + path.replace("'", "'\\''") + "'")
                .toList();
    }

    private static String canonical(String path) {
        Deque<String> names = new ArrayDeque<>();
        for (String name : path.split("/")) {
            if (name.equals("..") && !names.isEmpty() && !names.getLast().equals("..")) {
                names.removeLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return (path.startsWith("/") ? "/" : "") + String.join("/", names);
    }

    private static String expand(String text, UnaryOperator<String> variables) {
        return REFERENCE
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) != null
                                ? found.group(1)
                                : variables.apply(found.group(found.group(2) != null ? 2 : 3))));
    }
}
