package io.jenkins.plugins.gpuci.engine.card.nvidia;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One physical card in the output of {@code nvidia-smi -L}, the only place that names MIG slices and lost cards.
 *
 * @param fault the driver's words for a card that it cannot reach, which then has no {@code uuid} or {@code name}
 */
record NvidiaListing(String uuid, String name, String busId, String fault, List<Slice> slices) {
    private static final Pattern CARD = Pattern.compile("GPU \\d+: (.*) \\(UUID: ((?:GPU-)?[\\p{XDigit}-]{1,60})\\)");
    private static final Pattern SLICE =
            Pattern.compile("MIG (\\S*?(\\d{1,4})gb\\S*)\\s+Device\\s+\\d+: \\(UUID: (MIG-[\\w/-]{1,90})\\)");
    private static final Pattern LOST = Pattern.compile("(?i)Unable to determine the device handle for gpu.*");
    private static final Pattern BUS_ID = Pattern.compile("\\p{XDigit}{4}:\\p{XDigit}{2}:\\p{XDigit}{2}\\.\\d");

    record Slice(String uuid, String profile, int gigabytes) {}

    /** A Jetson's GPU has a driver of its own, which fills few fields and writes the UUID without its prefix. */
    boolean isJetson() {
        return name != null && (name.endsWith("(nvgpu)") || name.equals("NVIDIA Thor"));
    }

    /** The driver still lists a card that has stopped answering, with an error where its name belongs. */
    boolean isNameless() {
        return NvidiaReading.isError(name);
    }

    /** @param unread receives the lines that mean nothing here */
    static List<NvidiaListing> parse(String output, List<String> unread) {
        List<NvidiaListing> cards = new ArrayList<>();
        for (String line : output.lines().map(String::strip).toList()) {
            Matcher card = CARD.matcher(line);
            Matcher slice = SLICE.matcher(line);
            if (card.matches()) {
                cards.add(new NvidiaListing(card.group(2), card.group(1), null, null, new ArrayList<>()));
            } else if (slice.matches() && !cards.isEmpty()) {
                Slice found = new Slice(slice.group(3), slice.group(1), Integer.parseInt(slice.group(2)));
                cards.get(cards.size() - 1).slices().add(found);
            } else if (LOST.matcher(line).matches()) {
                cards.add(new NvidiaListing(null, null, busId(line), line, new ArrayList<>()));
            } else if (!line.isEmpty()) {
                unread.add(line);
            }
        }
        return cards;
    }

    /** The driver writes the PCI domain with four digits in errors and eight in queries. */
    static String busId(String text) {
        Matcher match = BUS_ID.matcher(text);
        return match.find() ? match.group().toLowerCase(Locale.ROOT) : null;
    }
}
