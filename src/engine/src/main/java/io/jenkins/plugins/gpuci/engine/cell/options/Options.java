package io.jenkins.plugins.gpuci.engine.cell.options;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options of one library step. */
public final class Options {
    private final String step;
    private final Collection<Declaration> options;

    private Options(String step, Collection<Declaration> options) {
        this.step = step;
        this.options = options;
    }

    /** @param declarations by name, as {@code vars/checkOptions.txt} describes them */
    public static Options declared(String step, Map<?, ?> declarations) throws GpuCiException {
        List<Declaration> options = new ArrayList<>();
        for (Map.Entry<String, Object> each : byName(declarations).entrySet()) {
            options.add(Declaration.declared(step, each.getKey(), each.getValue()));
        }
        return new Options(step, options);
    }

    /** @param perToolchain whether the options that allow it may have a value for each toolchain */
    public static Options of(String step, Map<String, RecordComponent> fields, boolean perToolchain) {
        List<Declaration> options = new ArrayList<>();
        fields.forEach((name, field) -> {
            Declaration option = Declaration.of(name, field);
            options.add(
                    perToolchain && field.getAnnotation(Option.class).perToolchain()
                            ? option.takenPerToolchain()
                            : option);
        });
        return new Options(step, options);
    }

    /** What a step was called with, as its record of {@link Option}s. */
    public static <T> T bind(String step, Class<T> type, Object arguments) throws GpuCiException {
        return Fields.bind(type, of(step, Fields.of(type), false).read(arguments));
    }

    /** One value by itself, which is refused as an option of that name would be. */
    public static Object one(String step, String name, Shape shape, Object given, Object fallback)
            throws GpuCiException {
        return new Declaration(name, List.of(shape), false, false, false, fallback).readOne(step, given);
    }

    /** Refuses the first name that is not among the known ones, and says which was probably meant. */
    public static void requireKnown(String step, Collection<String> given, Collection<String> known)
            throws GpuCiException {
        for (String name : given) {
            if (!known.contains(name)) {
                String guess = Nearest.to(name, known)
                        .map(near -> "Did you mean '" + near + "'? ")
                        .orElse("");
                throw new GpuCiException(step + " has no option " + Values.shown(name) + ". " + guess
                        + (known.isEmpty() ? "It takes none." : "Its options are: " + String.join(", ", known) + "."));
            }
        }
    }

    /**
     * Every option's value, which is null where it has neither that nor a default.
     *
     * @param arguments all that the step was called with, or only the map of those with names
     */
    public Map<String, Object> read(Object arguments) throws GpuCiException {
        return read(arguments, (option, given) -> option.read(step, given));
    }

    /**
     * The same, with one toolchain's share of each option that is per toolchain.
     *
     * @param toolchain with any but {@code cuda} and {@code rocm}, what was given for all of them
     */
    public Map<String, Object> readFor(String toolchain, Object arguments) throws GpuCiException {
        return read(arguments, (option, given) -> option.readFor(toolchain, step, given));
    }

    /** Whether a call gave an option, even if just as its default is. */
    public boolean gives(String name, Object arguments) throws GpuCiException {
        return named(arguments).get(name) != null;
    }

    private interface OptionReader {
        Object read(Declaration option, Object given) throws GpuCiException;
    }

    private Map<String, Object> read(Object arguments, OptionReader reader) throws GpuCiException {
        Map<String, Object> given = named(arguments);
        requireKnown(
                step, given.keySet(), options.stream().map(Declaration::name).toList());
        Map<String, Object> values = new LinkedHashMap<>();
        for (Declaration option : options) {
            values.put(option.name(), reader.read(option, given.get(option.name())));
        }
        for (Declaration option : options) {
            if (option.required() && values.get(option.name()) == null) {
                throw new GpuCiException(
                        option.is(Shape.BLOCK)
                                ? step + " needs a block: " + step + "(...) { ... }"
                                : step + " needs the option '" + option.name() + "'.");
            }
        }
        return values;
    }

    /** Groovy's keys may be interpolated text, which no string equals. */
    public static Map<String, Object> byName(Map<?, ?> map) {
        Map<String, Object> byName = new LinkedHashMap<>();
        map.forEach((name, value) -> byName.put(String.valueOf(name), value));
        return byName;
    }

    private Map<String, Object> named(Object arguments) throws GpuCiException {
        Map<String, Object> given = new LinkedHashMap<>();
        for (Object argument : arguments == null ? List.of() : Values.items(arguments)) {
            if (argument instanceof Map<?, ?> map) {
                given.putAll(byName(map));
            } else {
                Declaration place = options.stream()
                        .filter(option -> Values.isClosure(argument) ? option.is(Shape.BLOCK) : option.unnamed())
                        .filter(option -> !given.containsKey(option.name()))
                        .findFirst()
                        .orElseThrow(() -> misplaced(argument));
                given.put(place.name(), argument);
            }
        }
        return given;
    }

    private GpuCiException misplaced(Object argument) {
        if (Values.isClosure(argument)) {
            return new GpuCiException(step + " takes no block.");
        }
        String shown = Values.shown(argument);
        List<String> names = options.stream().map(Declaration::name).toList();
        Optional<Declaration> likely = options.stream()
                .filter(option -> !option.unnamed() && !option.is(Shape.BLOCK))
                .findFirst();
        if (likely.isPresent()) {
            return new GpuCiException(step + " needs a name for " + shown + ", as in " + step + "("
                    + likely.get().name() + ": " + shown + "). Its options are: " + String.join(", ", names) + ".");
        }
        List<String> taken = options.stream()
                .map(option -> option.name() + " as " + Shape.describe(option.shapes()))
                .toList();
        return new GpuCiException(step + " cannot take " + shown + ". It takes "
                + (taken.isEmpty() ? "no argument" : "only " + String.join(" and ", taken)) + ".");
    }
}
