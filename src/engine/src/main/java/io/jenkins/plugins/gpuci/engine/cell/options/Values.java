package io.jenkins.plugins.gpuci.engine.cell.options;

import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells Groovy's values apart. The lists made here can be changed and saved, as a script expects. */
public final class Values {
    private static final int SHOWN_LENGTH = 80;

    private Values() {}

    public static boolean isClosure(Object value) {
        return value instanceof Callable;
    }

    public static boolean isList(Object value) {
        return value instanceof Collection || value instanceof Object[];
    }

    static boolean isScalar(Object value) {
        return value != null && !isList(value) && !(value instanceof Map) && !isClosure(value);
    }

    /** A list's items, or any other value as the only item. */
    public static List<Object> items(Object value) {
        Stream<?> items = value instanceof Collection<?> collection
                ? collection.stream()
                : value instanceof Object[] array ? Stream.of(array) : Stream.of(value);
        return items.collect(Collectors.toCollection(ArrayList::new));
    }

    /** The items of lists at any depth, without the nulls. */
    static Stream<Object> leaves(Object value) {
        return isList(value) ? items(value).stream().flatMap(Values::leaves) : Stream.ofNullable(value);
    }

    /** A copy that holds nothing of the script's, and so can go to an agent. */
    static Object plain(Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> copy = Options.byName(map);
            copy.replaceAll((name, each) -> plain(each));
            return copy;
        }
        if (isList(value)) {
            return leaves(value).map(Values::plain).collect(Collectors.toCollection(ArrayList::new));
        }
        return value == null || value instanceof Boolean || value instanceof Integer ? value : value.toString();
    }

    /** Empty text is as good as none. */
    public static Optional<String> given(String text) {
        return Optional.ofNullable(text).filter(value -> !value.isEmpty());
    }

    /** Null for nothing but white space. */
    public static String stripped(Object value) {
        return given(Objects.toString(value, "").strip()).orElse(null);
    }

    static List<String> texts(Stream<?> values) {
        return values.map(Objects::toString).collect(Collectors.toCollection(ArrayList::new));
    }

    public static List<String> names(Object value) {
        return texts(leaves(value).flatMap(item -> Texts.items(item.toString())));
    }

    static String trimmed(Object value) {
        return Texts.trimmed(value.toString());
    }

    /** As a Jenkinsfile would have it, fit for a one-line message. */
    public static String shown(Object value) {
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
