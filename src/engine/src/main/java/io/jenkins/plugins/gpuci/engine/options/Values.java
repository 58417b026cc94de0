package io.jenkins.plugins.gpuci.engine.options;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells Groovy's values apart. The lists made here can be changed and saved, as a script expects. */
final class Values {
    private static final Pattern SEPARATORS = Pattern.compile("[,;\\h\\v\\uFEFF]+");
    private static final Pattern MARGINS = Pattern.compile("^[\\h\\v\\uFEFF]++|(?<![\\h\\v\\uFEFF])[\\h\\v\\uFEFF]++$");
    private static final int SHOWN_LENGTH = 80;

    private Values() {}

    static boolean isClosure(Object value) {
        return value instanceof Callable;
    }

    static boolean isList(Object value) {
        return value instanceof Collection || value instanceof Object[];
    }

    static boolean isScalar(Object value) {
        return value != null && !isList(value) && !(value instanceof Map) && !isClosure(value);
    }

    /** A list's items, or any other value as the only item. */
    static List<Object> items(Object value) {
        Stream<?> items = value instanceof Collection<?> collection
                ? collection.stream()
                : value instanceof Object[] array ? Stream.of(array) : Stream.of(value);
        return items.collect(Collectors.toCollection(ArrayList::new));
    }

    /** The items of lists at any depth, without the nulls. */
    static Stream<Object> leaves(Object value) {
        return isList(value) ? items(value).stream().flatMap(Values::leaves) : Stream.ofNullable(value);
    }

    static List<String> texts(Stream<?> values) {
        return values.map(Objects::toString).collect(Collectors.toCollection(ArrayList::new));
    }

    static List<String> names(Object value) {
        return texts(leaves(value)
                .flatMap(item -> SEPARATORS.splitAsStream(item.toString()))
                .filter(name -> !name.isEmpty()));
    }

    static String trimmed(Object value) {
        return MARGINS.matcher(value.toString()).replaceAll("");
    }

    /** As a Jenkinsfile would have it, fit for a one-line message. */
    static String shown(Object value) {
        String text = literal(value).replaceAll("[\\p{Cntrl}\\v]", " ");
        return text.length() > SHOWN_LENGTH ? text.substring(0, SHOWN_LENGTH) + "..." : text;
    }

    private static String literal(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.isEmpty()
                    ? "[:]"
                    : bracketed(map.entrySet().stream().map(each -> each.getKey() + ": " + literal(each.getValue())));
        }
        if (isList(value)) {
            return bracketed(items(value).stream().map(Values::literal));
        }
        return isClosure(value) ? "a block" : value instanceof CharSequence ? "'" + value + "'" : String.valueOf(value);
    }

    private static String bracketed(Stream<String> items) {
        return items.collect(Collectors.joining(", ", "[", "]"));
    }
}
