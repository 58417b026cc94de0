package io.jenkins.plugins.gpuci.engine.toolchain.store;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;

/** The store's small JSON files. Each carries the version of its format. */
final class StoreJson {
    static final int FORMAT = 1;

    /** Loaded on first use, which in a first install is while the largest archive unpacks. */
    private static final class Lenient {
        static final ObjectMapper MAPPER = new ObjectMapper()
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);
    }

    private StoreJson() {}

    /** Empty if the file is missing, unreadable, damaged or of another format. */
    static <T> Optional<T> read(Path file, Class<T> type) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return Optional.empty();
        }
        try {
            JsonNode tree = Lenient.MAPPER.readTree(Files.readAllBytes(file));
            return tree.path("format").asInt() == FORMAT
                    ? Optional.of(Lenient.MAPPER.treeToValue(tree, type))
                    : Optional.empty();
        } catch (NoSuchFileException | JacksonException e) {
            return Optional.empty();
        }
    }

    static void write(Path file, Object value) throws IOException {
        ObjectNode tree = Lenient.MAPPER.createObjectNode().put("format", FORMAT);
        tree.setAll(Lenient.MAPPER.<ObjectNode>valueToTree(value));
        Files.write(file, Lenient.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(tree));
    }

    /** In one step, and also in place of another user's file. */
    static void replace(Path file, Object value) throws IOException {
        Path next = file.resolveSibling(UUID.randomUUID() + ".next");
        try {
            write(next, value);
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(next);
        }
    }
}
