package io.jenkins.plugins.gpuci.engine.card.label;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The labels of one card. */
public final class CardLabels {
    public static final String MIG = "mig";

    private static final List<Integer> GB_THRESHOLDS = List.of(4, 8, 12, 16, 24, 32, 40, 48, 64, 80, 96, 128, 192);
    private static final Pattern ARCH = Pattern.compile(ofAnyVendor(CardVendor.Vocabulary::targets));
    private static final Pattern RESERVED = Pattern.compile("gpu|mig|vram-\\d+gb-or-more|opencl-gpu|"
            + ofAnyVendor(words -> words.vendor().id() + "|" + words.labels()));

    /** Cards up to this size may have GDDR memory, of which error correction hides a sixteenth. */
    private static final int LARGEST_GDDR_GB = 48;

    private static final double SMALLEST_REPORTED_SHARE = 0.925;

    private CardLabels() {}

    /** Whether only a card can have this label, whatever people set on its node. */
    public static boolean isReserved(String label) {
        return RESERVED.matcher(label).matches();
    }

    /** Whether this could be a card's label. A model's label looks like a hand-set one such as {@code nvidia-docker}. */
    public static boolean isPossible(String label) {
        return isReserved(label)
                || Arrays.stream(Trait.values()).anyMatch(trait -> trait.label().equals(label))
                || Arrays.stream(Vendor.values()).anyMatch(v -> label.startsWith(v.id() + "-"));
    }

    /** Whether this is a compiler's target, such as {@code sm_90}. */
    public static boolean isTarget(String label) {
        return ARCH.matcher(label).matches();
    }

    /** Any text as a label: lower case, from {@code [a-z0-9._-]}. */
    public static String slug(String text) {
        return text.toLowerCase(Locale.ROOT)
                .replaceAll("\\((tm|r)\\)", "")
                .replaceAll("[^a-z0-9._]+", "-")
                .replaceAll("^[-.]+|[-.]+$", "");
    }

    public static SortedSet<String> of(Card card) {
        SortedSet<String> labels = new TreeSet<>(List.of("gpu", card.vendor().id()));
        labels.addAll(ofModel(card));
        if (card.migProfile() != null) {
            labels.add(MIG);
        }
        card.traits().forEach(trait -> labels.add(trait.label()));
        CardVendors.of(card).labels(card).forEach(labels::add);
        GB_THRESHOLDS.stream().filter(n -> soldWith(card, n)).forEach(n -> labels.add("vram-" + n + "gb-or-more"));

        return labels;
    }

    /** The labels that say which card it is: its target and its model. */
    public static List<String> ofModel(Card card) {
        List<String> labels = new ArrayList<>();
        if (card.arch() != null && isTarget(card.arch())) {
            labels.add(card.arch());
        }
        if (card.model() != null) {
            String vendor = card.vendor().id();
            String model = slug(card.model());
            // Older drivers leave the maker out, and an update must not change a label.
            labels.add(model.startsWith(vendor + "-") ? model : slug(vendor + "-" + model));
        }
        return labels;
    }

    /** A card with its labels, as {@code gpuInfo()} and {@code gpu-ci probe --json} give it. */
    public static Map<String, Object> toMap(Card card) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("vendor", card.vendor().id());
        map.put("id", card.id());
        map.put("model", card.model());
        map.put("arch", card.arch());
        map.put("memoryMiB", card.memoryMiB());
        map.put("usable", card.usable());
        map.put("reason", card.fault());
        map.put("labels", new ArrayList<>(of(card)));
        return map;
    }

    private static String ofAnyVendor(Function<CardVendor.Vocabulary, String> pattern) {
        return CardVendors.ALL.stream().map(CardVendor::vocabulary).map(pattern).collect(Collectors.joining("|"));
    }

    private static boolean soldWith(Card card, int gigabytes) {
        if (card.memoryMiB() == null) {
            return false;
        }
        double reported = card.memoryMiB() / 1024.0;
        boolean mayHideSome = gigabytes <= LARGEST_GDDR_GB && card.migProfile() == null;
        return mayHideSome ? reported >= gigabytes * SMALLEST_REPORTED_SHARE : Math.ceil(reported) >= gigabytes;
    }
}
