package io.jenkins.plugins.gpuci.engine.cell.options;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Converts between records and the plain maps and lists that a Pipeline can hold and save. */
public final class Fields {
    private Fields() {}

    public static boolean areOptions(Class<?> type) {
        return type.isRecord()
                && Stream.of(type.getRecordComponents()).anyMatch(field -> field.isAnnotationPresent(Option.class));
    }

    /** A step's options by name, in the order of their fields. */
    public static Map<String, RecordComponent> of(Class<?> type) {
        return of(type, false);
    }

    /** The options that one step's record lends to a cell, by their names there. */
    public static Map<String, RecordComponent> lentBy(Class<?> type) {
        return of(type, true);
    }

    /** @param values as {@link Options} has read them; one that is missing keeps its default */
    public static <T> T bind(Class<T> type, Map<String, ?> values) throws GpuCiException {
        return bind(type, values, false);
    }

    /** The same options, but for some that are named as their own step names them. */
    public static <T extends Record> T with(T options, Map<String, ?> changes) throws GpuCiException {
        Map<String, Object> values = values(options);
        values.putAll(changes);
        @SuppressWarnings("unchecked")
        Class<T> type = (Class<T>) options.getClass();
        return bind(type, values);
    }

    /** Every option's value, by the name that its step knows. */
    public static Map<String, Object> values(Record options) {
        return values(options, false);
    }

    /** Only the values that are not their option's default, which is all that need be recorded or saved. */
    public static Map<String, Object> given(Record options) throws GpuCiException {
        Map<String, Object> given = values(options);
        values(bind(options.getClass(), Map.of())).forEach(given::remove);
        return given;
    }

    /** Records become maps, and lists are copied. A map is left as it is, since it may be a script's own. */
    public static Object asData(Object value) throws GpuCiException {
        if (value instanceof List<?> items) {
            List<Object> copy = new ArrayList<>();
            for (Object item : items) {
                copy.add(asData(item));
            }
            return copy;
        }
        if (!(value instanceof Record fields)) {
            return value;
        }
        if (areOptions(fields.getClass())) {
            return given(fields);
        }
        Map<String, Object> data = new LinkedHashMap<>();
        for (RecordComponent field : fields.getClass().getRecordComponents()) {
            data.put(field.getName(), asData(read(field, fields)));
        }
        return data;
    }

    /** Calls a record's canonical constructor. */
    public static <T> T construct(Class<T> type, List<Object> values) {
        try {
            return type.getConstructor(Stream.of(type.getRecordComponents())
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new))
                    .newInstance(values.toArray());
        } catch (ReflectiveOperationException unbound) {
            throw new IllegalStateException(unbound);
        }
    }

    private static Map<String, RecordComponent> of(Class<?> type, boolean lent) {
        Map<String, RecordComponent> fields = new LinkedHashMap<>();
        for (RecordComponent field : type.getRecordComponents()) {
            fields.putAll(lends(field) ? lentBy(field.getType()) : Map.of(nameOf(field, lent), field));
        }
        fields.remove(Option.NOT_OFFERED);
        return fields;
    }

    private static <T> T bind(Class<T> type, Map<String, ?> values, boolean lent) throws GpuCiException {
        List<Object> bound = new ArrayList<>();
        for (RecordComponent field : type.getRecordComponents()) {
            bound.add(
                    lends(field) ? bind(field.getType(), values, true) : typed(field, values.get(nameOf(field, lent))));
        }
        return construct(type, bound);
    }

    private static Object typed(RecordComponent field, Object given) throws GpuCiException {
        Object value = given == null ? Declaration.of(field.getName(), field).readOne("", null) : given;
        if (value == null) {
            return field.getType() == int.class ? 0 : null;
        }
        return field.getType() == String.class ? value.toString() : value;
    }

    private static Map<String, Object> values(Record options, boolean lent) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (RecordComponent field : options.getClass().getRecordComponents()) {
            if (lends(field)) {
                values.putAll(values((Record) read(field, options), true));
            } else {
                values.put(nameOf(field, lent), read(field, options));
            }
        }
        values.remove(Option.NOT_OFFERED);
        return values;
    }

    private static boolean lends(RecordComponent field) {
        return !field.isAnnotationPresent(Option.class);
    }

    private static String nameOf(RecordComponent field, boolean lent) {
        String inCell = field.getAnnotation(Option.class).inCell();
        return lent && !inCell.isEmpty() ? inCell : field.getName();
    }

    private static Object read(RecordComponent field, Record owner) {
        try {
            return field.getAccessor().invoke(owner);
        } catch (ReflectiveOperationException unread) {
            throw new IllegalStateException(unread);
        }
    }
}
