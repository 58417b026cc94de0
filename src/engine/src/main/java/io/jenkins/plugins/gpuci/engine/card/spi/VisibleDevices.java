package io.jenkins.plugins.gpuci.engine.card.spi;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the agent's own {@code *_VISIBLE_DEVICES} masks, whose syntax the vendors' runtimes share. */
public final class VisibleDevices {
    public static final String CUDA = "CUDA_VISIBLE_DEVICES";
    public static final String ROCR = "ROCR_VISIBLE_DEVICES";
    public static final String HIP = "HIP_VISIBLE_DEVICES";
    public static final Set<String> MASKS = Set.of(CUDA, ROCR, HIP);

    public static final Pattern INDEX = Pattern.compile("\\d{1,4}");

    private VisibleDevices() {}

    /** The one choice that an entry names, by its number or by the start of its UUID. */
    public static <T> Optional<T> pick(List<T> choices, String entry, Function<Integer, String> uuidAt) {
        List<Integer> matches = IntStream.range(0, choices.size())
                .boxed()
                .filter(i -> INDEX.matcher(entry).matches()
                        ? Integer.parseInt(entry) == i
                        : entry.length() > "GPU-".length()
                                && String.valueOf(uuidAt.apply(i)).regionMatches(true, 0, entry, 0, entry.length()))
                .toList();
        return matches.size() == 1 ? Optional.of(choices.get(matches.get(0))) : Optional.empty();
    }

    public static List<String> entries(String mask) {
        return Arrays.stream(mask.split(",")).map(String::strip).toList();
    }

    /** The mask that names these cards. */
    public static String naming(List<Card> cards) {
        return cards.stream().map(card -> card.access().selector()).distinct().collect(Collectors.joining(","));
    }
}
