package io.jenkins.plugins.gpuci.engine.cell.options;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.architecture.Targets;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What an option's value must look like, and what a step gets for it. */
public enum Shape {
    TEXT("one text"),
    PATH("a path that is not empty"),
    LABEL("a label expression"),
    LABELS("a label expression, or a list of them"),
    FLAG("true or false"),
    COUNT("a whole number from 1"),
    NUMBER("a whole number from 0"),
    NAMES("a list of names, or text with commas"),
    VERSIONS("a list such as ['12.1', '13']"),
    ARCHITECTURES("a list such as ['90', 'gfx90a']"),
    TEXTS("a list of texts"),
    PATHS("a list of paths, none of them empty"),
    COMMAND("a list of a program and its arguments, such as ['echo', 'hi']"),
    ARGUMENTS("arguments, as one text or a list"),
    DEFINITIONS("a map of CMake variables, such as [BUILD_TESTING: true]"),
    VARIABLES("a map of environment variables, such as [OMP_NUM_THREADS: 4]"),
    MAP("a map"),
    MAPS("a list of maps"),
    LIST("a list"),
    CLOSURE("a closure"),
    BLOCK("a block"),
    ANY("anything");

    private static final int MOST_DIGITS = 9;

    private final String description;

    Shape(String description) {
        this.description = description;
    }

    String description() {
        return description;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** An empty build parameter says nothing of a number, and {@code condition && value} may give false. */
    boolean takesAsUnset(Object value) {
        return switch (this) {
            case FLAG -> isBlank(value);
            case COUNT, NUMBER, CLOSURE -> isBlank(value) || Boolean.FALSE.equals(value);
            case TEXT, LABEL, LABELS, NAMES, VERSIONS, ARCHITECTURES, TEXTS, PATHS, VARIABLES, MAP ->
                Boolean.FALSE.equals(value);
            default -> false;
        };
    }

    boolean fits(Object value) {
        return switch (this) {
            case TEXT, LABEL -> isText(value);
            case PATH -> isText(value) && !isBlank(value);
            case FLAG -> reads(value, "(?i)true|false");
            case COUNT -> reads(value, "0*+[1-9]\\d*");
            case NUMBER -> reads(value, "\\d+");
            case LABELS, NAMES, VERSIONS, ARCHITECTURES -> Values.leaves(value).allMatch(Shape::isText);
            case TEXTS, ARGUMENTS -> Values.items(value).stream().allMatch(Values::isScalar);
            case PATHS -> Values.items(value).stream().allMatch(PATH::fits);
            case COMMAND -> Values.isList(value) && !Values.items(value).isEmpty() && TEXTS.fits(value);
            case DEFINITIONS ->
                value instanceof Map<?, ?> map
                        && map.values().stream().flatMap(Values::leaves).allMatch(Values::isScalar);
            case VARIABLES ->
                value instanceof Map<?, ?> map
                        && map.values().stream().allMatch(Values::isScalar)
                        && map.keySet().stream().allMatch(name -> reads(name, "[A-Za-z_]\\w*(\\+\\w+)?"));
            case MAP -> value instanceof Map;
            case MAPS -> Values.isList(value) && Values.items(value).stream().allMatch(Map.class::isInstance);
            case LIST -> !(value instanceof CharSequence) && !Values.isClosure(value);
            case CLOSURE, BLOCK -> Values.isClosure(value);
            case ANY -> true;
        };
    }

    /** @param value one that {@link #fits} */
    Object read(Object value) throws GpuCiException {
        return switch (this) {
            case TEXT, PATH -> value.toString();
            case LABEL -> label(Values.trimmed(value));
            case LABELS -> labels(value);
            case FLAG -> Boolean.valueOf(Values.trimmed(value));
            case COUNT, NUMBER -> number(Values.trimmed(value));
            case NAMES -> Values.names(value);
            case VERSIONS -> versions(value);
            case ARCHITECTURES -> Values.texts(Targets.parse(Values.names(value)).stream());
            case TEXTS, PATHS, COMMAND -> Values.texts(Values.items(value).stream());
            case ARGUMENTS -> Values.isList(value) ? TEXTS.read(value) : Shell.words(value.toString());
            case MAPS, LIST -> Values.items(value);
            case DEFINITIONS, VARIABLES -> Values.plain(value);
            case MAP, CLOSURE, BLOCK, ANY -> value;
        };
    }

    static String describe(List<Shape> alternatives) {
        return String.join(
                ", or ", alternatives.stream().map(Shape::description).toList());
    }

    private static int number(String digits) throws GpuCiException {
        if (digits.length() > MOST_DIGITS) {
            throw new GpuCiException("it can be " + "9".repeat(MOST_DIGITS) + " at most.");
        }
        return Integer.parseInt(digits);
    }

    private static String label(String text) throws GpuCiException {
        if (!text.isEmpty()) {
            LabelExpression.parse(text);
        }
        return text;
    }

    private static List<String> labels(Object value) throws GpuCiException {
        List<String> labels =
                Values.texts(Values.leaves(value).map(Values::trimmed).filter(text -> !text.isEmpty()));
        for (String each : labels) {
            LabelExpression.parse(each);
        }
        return labels;
    }

    private static List<String> versions(Object value) throws GpuCiException {
        Set<Version> versions = new LinkedHashSet<>();
        for (String name : Values.names(value)) {
            versions.add(Version.parse(name));
        }
        return Values.texts(versions.stream());
    }

    private static boolean isText(Object value) {
        return Values.isScalar(value) && !(value instanceof Boolean);
    }

    private static boolean isBlank(Object value) {
        return reads(value, "");
    }

    private static boolean reads(Object value, String regex) {
        return Values.isScalar(value) && Values.trimmed(value).matches(regex);
    }
}
