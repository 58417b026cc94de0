package io.jenkins.plugins.gpuci.engine.card.spi;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a build's variables tell of the enclosing lease. They are all that a container, or a resumed build, has of it. */
public record LeaseInEffect(Map<String, String> variables) {
    public static final String DEVICES = "GPU_CI_DEVICES";
    public static final String CONTAINER_FLAGS = "GPU_CI_CONTAINER_FLAGS";

    /** None outside a lease. */
    public List<String> cardIds() {
        return entries(DEVICES);
    }

    public List<String> entries(String mask) {
        String value = variables.getOrDefault(mask, "");
        return value.isEmpty() ? List.of() : List.of(value.split(","));
    }

    /** The words that pass its cards to Docker. */
    public List<String> dockerFlags() {
        String flags = variables.getOrDefault(CONTAINER_FLAGS, "").replace("'", "");
        return flags.isBlank() ? List.of() : List.of(flags.strip().split(" +"));
    }

    public Stream<String> valuesOf(String dockerFlag) {
        List<String> words = dockerFlags();
        return IntStream.range(1, words.size())
                .filter(i -> words.get(i - 1).equals(dockerFlag))
                .mapToObj(words::get);
    }
}
