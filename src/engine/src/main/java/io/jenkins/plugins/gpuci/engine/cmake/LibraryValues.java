package io.jenkins.plugins.gpuci.engine.cmake;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Converts between records and the maps that the library gives and takes. */
final class LibraryValues {
    /** Groovy's interpolated strings are text, and 12.10 is not 12.1. */
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new SimpleModule()
                    .addSerializer(CharSequence.class, ToStringSerializer.instance)
                    .addSerializer(BigDecimal.class, ToStringSerializer.instance))
            .withConfigOverride(List.class, list -> list.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .withConfigOverride(Map.class, map -> map.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .build();

    private LibraryValues() {}

    static <T extends Record> T read(Map<?, ?> options, Class<T> type) throws GpuCiException {
        try {
            return MAPPER.convertValue(options, type);
        } catch (IllegalArgumentException mismatch) {
            throw new GpuCiException(
                    "The gpu-ci library and plugin do not match. Install both from one release. ("
                            + mismatch.getMessage().lines().findFirst().orElse("") + ")",
                    mismatch);
        }
    }

    /** As plain maps and lists, whose iterators a Pipeline can save. */
    static Map<String, Object> write(Object value) {
        return MAPPER.convertValue(value, new TypeReference<>() {});
    }

    /** Empty text is as good as none. */
    static Optional<String> given(String value) {
        return Optional.ofNullable(value).filter(text -> !text.isEmpty());
    }
}
