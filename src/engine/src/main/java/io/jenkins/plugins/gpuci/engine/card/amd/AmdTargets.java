package io.jenkins.plugins.gpuci.engine.card.amd;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What an AMD card's gfx target says of it, and the target that ROCm is told to use in its place. */
final class AmdTargets {
    static final String OVERRIDE = "HSA_OVERRIDE_GFX_VERSION";
    private static final Pattern VERSION = Pattern.compile("\\s*(\\d{1,2})\\.(\\d{1,3})\\.(\\d{1,3})");

    /** The kernel has no flag for them. Strix Halo, gfx1151, is left out, since it is sold for computing. */
    private static final Set<String> DISPLAY_CHIPS = Set.of(
            "gfx700", "gfx703", "gfx705", "gfx801", "gfx810", "gfx902", "gfx909", "gfx90c", "gfx1033", "gfx1035",
            "gfx1036", "gfx1037", "gfx1103", "gfx1150", "gfx1152", "gfx1153");

    private AmdTargets() {}

    static String name(long major, long minor, long step) {
        return String.format(Locale.ROOT, "gfx%d%x%x", major, minor, step);
    }

    /** @param target the hardware's own, whatever the card is told to run; null if unknown */
    static Card markIfDisplayChip(Card card, String target) {
        return target != null && DISPLAY_CHIPS.contains(target) ? card.with(Trait.INTEGRATED) : card;
    }

    /**
     * @param node ROCm's number for the card, which counts processors too
     * @throws GpuCiException for a value with which ROCm does not start
     */
    static Optional<String> override(Host host, int node) throws GpuCiException {
        Optional<String> variable = Stream.of(OVERRIDE + "_" + node, OVERRIDE)
                .filter(name -> !host.variable(name).orElse("").isEmpty())
                .findFirst();
        if (variable.isEmpty()) {
            return Optional.empty();
        }
        String value = host.variable(variable.get()).orElseThrow();
        Matcher version = VERSION.matcher(value);
        if (!version.matches()) {
            throw new GpuCiException(
                    variable.get() + " is '" + value + "', but ROCm needs three numbers, such as 10.3.0 for gfx1030");
        }
        return Optional.of(name(
                Long.parseLong(version.group(1)), Long.parseLong(version.group(2)), Long.parseLong(version.group(3))));
    }
}
