package io.jenkins.plugins.gpuci.engine.gpu;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Applies the agent's own {@code *_VISIBLE_DEVICES} masks as the vendors' runtimes would. */
public final class VisibleDevices {
    public static final String CUDA = "CUDA_VISIBLE_DEVICES";
    public static final String ROCR = "ROCR_VISIBLE_DEVICES";
    public static final String HIP = "HIP_VISIBLE_DEVICES";
    static final Set<String> MASKS = Set.of(CUDA, ROCR, HIP);

    private static final Pattern INDEX = Pattern.compile("\\d{1,4}");

    private VisibleDevices() {}

    /** @param byIndex what each of the {@code listed} physical cards offers: itself, or its slices */
    static List<Card> ofNvidia(Host host, List<NvidiaListing> listed, List<List<Card>> byIndex, List<String> problems) {
        List<Card> all = byIndex.stream().flatMap(List::stream).toList();
        Optional<String> mask = host.variable(CUDA);
        if (mask.isEmpty()) {
            return all;
        }
        boolean mixed = all.stream()
                        .map(Card::model)
                        .filter(Objects::nonNull)
                        .distinct()
                        .count()
                > 1;
        boolean numbered = entries(mask.get()).stream().anyMatch(INDEX.asMatchPredicate());
        if (mixed && numbered && !host.variable("CUDA_DEVICE_ORDER").orElse("").equals("PCI_BUS_ID")) {
            problems.add(CUDA + " has numbers, which CUDA and nvidia-smi may order differently on mixed models;"
                    + " nvidia-smi's order is used. Name the cards by UUID or set CUDA_DEVICE_ORDER=PCI_BUS_ID");
        }
        Set<Card> visible = new HashSet<>();
        for (String entry : entries(mask.get())) {
            Optional<List<Card>> named = pick(byIndex, entry, i -> listed.get(i).uuid())
                    .or(() -> pick(all, entry, i -> all.get(i).id())
                            .filter(card -> entry.startsWith("MIG-"))
                            .map(List::of));
            // A lost card has no UUID to match, and must not hide the cards that are named after it.
            if (named.isEmpty() && listed.stream().allMatch(card -> card.uuid() != null)) {
                break;
            }
            named.ifPresent(visible::addAll);
        }
        return all.stream().filter(visible::contains).toList();
    }

    /**
     * HIP numbers the cards that ROCR has left, and without a mask of its own it reads CUDA's.
     *
     * @param besideNvidia whether CUDA's mask was meant for NVIDIA cards instead
     */
    static Detection ofAmd(Host host, Detection found, boolean besideNvidia) {
        Optional<String> rocr = host.variable(ROCR).filter(mask -> host.os() != Os.WINDOWS);
        Optional<String> hip = host.variable(HIP)
                .filter(mask -> !mask.isEmpty())
                .or(() -> host.variable(CUDA).filter(mask -> !mask.isEmpty() && !besideNvidia));
        if (rocr.isEmpty() && hip.isEmpty()) {
            return found;
        }
        List<Card> open = found.cards().stream().filter(Card::usable).toList();
        List<Card> visible = filter(filter(open, rocr), hip);
        return new Detection(
                found.cards().stream()
                        .filter(card -> visible.contains(card) || open.isEmpty())
                        .toList(),
                found.problems());
    }

    /** An entry that names no card ends the list. */
    private static List<Card> filter(List<Card> cards, Optional<String> mask) {
        return mask.map(value -> entries(value).stream()
                        .map(entry ->
                                pick(cards, entry, i -> cards.get(i).access().selector()))
                        .takeWhile(Optional::isPresent)
                        .map(Optional::get)
                        .toList())
                .orElse(cards);
    }

    /** The one choice that an entry names, by its number or by the start of its UUID. */
    private static <T> Optional<T> pick(List<T> choices, String entry, Function<Integer, String> uuidAt) {
        List<Integer> matches = IntStream.range(0, choices.size())
                .boxed()
                .filter(i -> INDEX.matcher(entry).matches()
                        ? Integer.parseInt(entry) == i
                        : entry.length() > "GPU-".length()
                                && String.valueOf(uuidAt.apply(i)).regionMatches(true, 0, entry, 0, entry.length()))
                .toList();
        return matches.size() == 1 ? Optional.of(choices.get(matches.get(0))) : Optional.empty();
    }

    private static List<String> entries(String mask) {
        return Arrays.stream(mask.split(",")).map(String::strip).toList();
    }
}
