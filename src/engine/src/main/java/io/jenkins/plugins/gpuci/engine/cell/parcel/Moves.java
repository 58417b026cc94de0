package io.jenkins.plugins.gpuci.engine.cell.parcel;

import static java.util.stream.Collectors.joining;

import io.jenkins.plugins.gpuci.engine.cell.cache.CompilerLauncher;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the first agent's folders in a text, and says where they are now. It works on {@link RawText}. */
final class Moves {
    /** Not the tail of a longer path, though a flag such as {@code -L} may be joined to it. */
    private static final String BEFORE = "(?:(?<![\\w.@+~])|(?<=\\W-[A-Za-z]{1,9}))";

    /** Jenkins puts {@code job@2} beside {@code job}. */
    private static final String AFTER = "(?![\\w@+~\\x80-\\xff-]|\\.\\w)";

    private final Map<String, String> byOldPath;
    private final Map<String, String> places = new HashMap<>();
    private final Pattern mention;

    private Moves(Map<String, String> byOldPath) {
        this.byOldPath = byOldPath;
        byOldPath.forEach((from, to) -> places.put(RawText.of(from), RawText.of(to)));
        mention = Pattern.compile(BEFORE + "(?:" + anyOf(places.keySet()) + ")" + AFTER);
    }

    /** A folder that the second agent lacks stays where it was. */
    static Moves between(List<Origin> there, List<Origin> here) {
        Map<String, String> byOldPath = new HashMap<>();
        for (Origin old : there) {
            Origin now = here.stream()
                    .filter(each -> each.toolchain() == old.toolchain())
                    .findFirst()
                    .orElse(old);
            old.distinctive()
                    .forEach(path -> byOldPath.put(path, now.spellings().contains(path) ? path : now.path()));
            if (old.toolchain() == null) {
                byOldPath.put(old.path() + CompilerLauncher.BESIDE, now.path() + CompilerLauncher.BESIDE);
            }
        }
        return new Moves(byOldPath);
    }

    /** These moves, and those of some single files. */
    Moves and(Map<String, String> files) {
        Map<String, String> all = new HashMap<>(byOldPath);
        all.putAll(files);
        return new Moves(all);
    }

    boolean changeNothing() {
        return byOldPath.entrySet().stream().allMatch(move -> move.getKey().equals(move.getValue()));
    }

    /** A new path that a build tool's rules would have to quote, where they did not quote the old one. */
    Optional<String> unquotedInRules() {
        return byOldPath.entrySet().stream()
                .filter(move -> needsQuotes(move.getValue()) && !needsQuotes(move.getKey()))
                .map(Map.Entry::getValue)
                .min(Comparator.naturalOrder());
    }

    private static boolean needsQuotes(String path) {
        return !Syntax.escaped(path).equals(path);
    }

    /** The longest comes first, as a store may be inside a workspace. Shells, Make and Ninja escape a space. */
    private static String anyOf(Collection<String> paths) {
        return paths.stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(path -> Stream.of(path.split(" ", -1)).map(Pattern::quote).collect(joining("[\\\\$]? ")))
                .collect(joining("|"));
    }

    boolean occurIn(String text) {
        // A search for plain text rules out nearly every file, and is many times quicker.
        return places.keySet().stream().anyMatch(path -> text.contains(path.split(" ", 2)[0]))
                && mention.matcher(text).find();
    }

    String apply(String text) {
        return apply(text, UnaryOperator.identity());
    }

    /** @param escaping makes a new path fit to stand where the old one stood */
    String apply(String text, UnaryOperator<String> escaping) {
        return mention.matcher(text).replaceAll(found -> {
            String old = found.group().replace("\\ ", " ").replace("$ ", " ");
            String now = places.get(old);
            UnaryOperator<String> spelling = old.equals(found.group()) ? escaping : Syntax::escaped;
            if (found.group().contains("$ ")) {
                spelling = path -> path.replace(" ", "$ ");
            }
            return Matcher.quoteReplacement(now.equals(old) ? found.group() : spelling.apply(now));
        });
    }
}
