package io.jenkins.plugins.gpuci.engine.cell.parcel;

import static java.util.stream.Collectors.joining;

import io.jenkins.plugins.gpuci.engine.cell.cmake.CompilerCache;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    private final Map<String, String> places = new HashMap<>();
    private final Pattern mention;

    private Moves(Map<String, String> byOldPath) {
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
                byOldPath.put(old.path() + CompilerCache.LAUNCHER, now.path() + CompilerCache.LAUNCHER);
            }
        }
        return new Moves(byOldPath);
    }

    /** The longest comes first, as a store may be inside a workspace. Shells and Make escape a space. */
    private static String anyOf(Collection<String> paths) {
        return paths.stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(path -> Stream.of(path.split(" ", -1)).map(Pattern::quote).collect(joining("\\\\? ")))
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
            String old = found.group().replace("\\ ", " ");
            String now = places.get(old);
            UnaryOperator<String> spelling = old.equals(found.group()) ? escaping : Syntax::escaped;
            return Matcher.quoteReplacement(now.equals(old) ? found.group() : spelling.apply(now));
        });
    }
}
