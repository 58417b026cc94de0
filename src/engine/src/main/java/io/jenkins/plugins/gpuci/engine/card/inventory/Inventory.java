package io.jenkins.plugins.gpuci.engine.card.inventory;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one probe found on a machine.
 *
 * @param toolchains the labels of those that the administrator installed, such as {@code cuda-12.1}
 */
public record Inventory(Os os, Detection detection, boolean openCl, List<String> toolchains) implements Serializable {
    private static final List<Integer> COUNT_THRESHOLDS = List.of(2, 4, 8);
    private static final Pattern TOOLCHAIN_LABEL = Pattern.compile("(cuda|rocm)-\\d{1,4}(\\.\\d{1,4}){0,2}");

    public Inventory {
        Objects.requireNonNull(os);
        Objects.requireNonNull(detection);
        toolchains = ReportLimits.list(
                toolchains.stream().filter(TOOLCHAIN_LABEL.asMatchPredicate()).toList());
    }

    public static Inventory take(Host host, Duration deadline, List<String> toolchains) throws InterruptedException {
        Detection detection = Probe.cards(host, deadline);
        List<String> problems = new ArrayList<>(detection.problems());
        OpenClDrivers openCl = openClDrivers(host, problems);

        Detection found = new Detection(detection.cards(), problems)
                .map(card -> openCl.drive(card) ? card.with(Trait.OPENCL) : card);
        return new Inventory(host.os(), found, !openCl.libraries().isEmpty(), toolchains);
    }

    private static OpenClDrivers openClDrivers(Host host, List<String> problems) throws InterruptedException {
        try {
            return OpenClDrivers.of(host);
        } catch (IOException e) {
            problems.add("The OpenCL drivers cannot be listed: " + e.getMessage());
            return OpenClDrivers.NONE;
        }
    }

    public List<Card> cards() {
        return detection.cards();
    }

    /** What could not be read, and what would mislead a build. */
    public List<String> problems() {
        Stream<String> offCard = cards().stream()
                .filter(card -> openCl && !card.has(Trait.OPENCL) && !card.standsBackAmong(cards()))
                .map(Card::vendor)
                .distinct()
                .map(vendor -> "No registered OpenCL driver is " + vendor + "'s, so OpenCL programs do not run on "
                        + vendor + " cards, even in a lease. Register it to get the label " + Trait.OPENCL.label());
        return Stream.concat(detection.problems().stream(), offCard).toList();
    }

    public Inventory with(Detection other) {
        return new Inventory(os, other, openCl, toolchains);
    }

    /** The labels of the usable cards, and the node's own. */
    public SortedSet<String> labels() {
        List<Card> usable = cards().stream().filter(Card::usable).toList();
        SortedSet<String> labels = new TreeSet<>(toolchains);
        labels.add("os-" + os.id());
        if (openCl) {
            labels.add("opencl");
        }
        usable.forEach(card -> labels.addAll(CardLabels.of(card)));
        long count =
                usable.stream().filter(card -> !card.standsBackAmong(cards())).count();
        COUNT_THRESHOLDS.stream().filter(n -> count >= n).forEach(n -> labels.add("gpus-" + n + "-or-more"));
        return labels;
    }
}
