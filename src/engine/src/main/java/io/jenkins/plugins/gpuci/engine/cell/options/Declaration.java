package io.jenkins.plugins.gpuci.engine.cell.options;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One option, as a field or a call of {@code checkOptions} declares it.
 *
 * @param unnamed whether it may be given by position
 * @param fallback its default, or null
 */
record Declaration(
        String name, List<Shape> shapes, boolean required, boolean unnamed, boolean perToolchain, Object fallback) {
    private static final Pattern DECLARATION = Pattern.compile("(required )?(unnamed )?(.*?)( per toolchain)?");

    private static final Map<Class<?>, Object> EMPTY =
            Map.of(boolean.class, false, List.class, List.of(), Map.class, Map.of());

    /** With one value for all toolchains. */
    static Declaration of(String name, RecordComponent field) {
        Option option = field.getAnnotation(Option.class);
        Object empty = option.required() ? null : EMPTY.get(field.getType());
        return new Declaration(
                name,
                List.of(option.shape()),
                option.required(),
                option.unnamed(),
                false,
                option.fallback().isEmpty() ? empty : option.fallback());
    }

    Declaration takenPerToolchain() {
        return new Declaration(name, shapes, required, unnamed, true, fallback);
    }

    /** @param declaration such as {@code 'required unnamed text'}, or {@code [flag: true]} with a default */
    static Declaration declared(String step, String name, Object declaration) throws GpuCiException {
        Map.Entry<?, ?> withDefault = declaration instanceof Map<?, ?> map && map.size() == 1
                ? map.entrySet().iterator().next()
                : null;
        Matcher words = DECLARATION.matcher(String.valueOf(withDefault == null ? declaration : withDefault.getKey()));
        List<Shape> shapes = new ArrayList<>();
        for (String id : (words.matches() ? words.group(3) : "").split(" or ")) {
            shapes.add(Stream.of(Shape.values())
                    .filter(shape -> shape.id().equals(id))
                    .findFirst()
                    .orElseThrow(() -> new GpuCiException(step + " declares its option " + name + " as "
                            + Values.shown(declaration) + ", which is no shape. The shapes are: "
                            + String.join(
                                    ", ",
                                    Stream.of(Shape.values()).map(Shape::id).toList()) + ".")));
        }
        return new Declaration(
                name,
                shapes,
                words.group(1) != null,
                words.group(2) != null,
                words.group(4) != null,
                withDefault == null ? null : withDefault.getValue());
    }

    boolean is(Shape shape) {
        return shapes.contains(shape);
    }

    /** The value that the step gets, or null. */
    Object read(String step, Object given) throws GpuCiException {
        return perToolchain ? PerToolchain.read(step, this, given == null ? fallback : given) : readOne(step, given);
    }

    Object readFor(String toolchain, String step, Object given) throws GpuCiException {
        return readOne(step, perToolchain ? PerToolchain.shareOf(toolchain, step, this, given) : given);
    }

    Object readOne(String step, Object given) throws GpuCiException {
        boolean unset = given == null || shapes.stream().allMatch(shape -> shape.takesAsUnset(given));
        Object value = unset ? fallback : given;
        if (value == null) {
            return null;
        }
        Shape shape = shapes.stream()
                .filter(candidate -> candidate.fits(value))
                .findFirst()
                .orElseThrow(() -> new GpuCiException(step + " takes " + name + " as " + Shape.describe(shapes)
                        + ", not " + Values.shown(value) + "."));
        try {
            return shape.read(value);
        } catch (GpuCiException malformed) {
            throw new GpuCiException(step + " cannot use its " + name + ": " + malformed.getMessage(), malformed);
        }
    }
}
