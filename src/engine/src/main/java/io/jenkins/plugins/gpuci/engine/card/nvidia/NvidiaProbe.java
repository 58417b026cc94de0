package io.jenkins.plugins.gpuci.engine.card.nvidia;

import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.spi.VendorTools;
import io.jenkins.plugins.gpuci.engine.card.spi.VisibleDevices;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** NVIDIA cards and MIG slices, through {@code nvidia-smi}. */
final class NvidiaProbe {
    private static final Pattern UNKNOWN_FIELD = Pattern.compile("Field \"([^\"]+)\" is not a valid field");

    private final Host host;
    private final VendorTools tools;
    private final Path program;
    private final List<String> fields = new ArrayList<>(NvidiaReading.BASIC_FIELDS);
    private final List<String> problems = new ArrayList<>();

    NvidiaProbe(VendorTools tools, Path program) {
        this.host = tools.host();
        this.tools = tools;
        this.program = program;
        fields.addAll(NvidiaReading.NEWER_FIELDS);
    }

    /** Container runtimes and WSL put the program in folders that a service's {@code PATH} often lacks. */
    static Optional<Path> locate(Host host) {
        return host.which("nvidia-smi").or(() -> Stream.of("/usr/local/nvidia/bin", "/usr/lib/wsl/lib")
                .map(folder -> host.path(folder).resolve("nvidia-smi"))
                .filter(Files::isExecutable)
                .findFirst());
    }

    Detection run() throws InterruptedException {
        try {
            List<NvidiaListing> listed = list();
            Map<String, NvidiaReading> readings = listed.isEmpty() ? Map.of() : readings(query());
            List<List<Card>> byIndex = new ArrayList<>();
            for (NvidiaListing listing : listed) {
                byIndex.add(cardsOf(listing, readings, byIndex.size()));
            }
            if (!fields.contains("compute_cap") && !listed.stream().allMatch(NvidiaListing::isJetson)) {
                problems.add("This NVIDIA driver does not report compute capability, so its cards have no sm_ or"
                        + " runs-cuda labels; update the driver");
            }
            return new Detection(visible(listed, byIndex), problems);
        } catch (IOException e) {
            return Detection.failed("nvidia-smi: " + e.getMessage());
        }
    }

    private List<NvidiaListing> list() throws IOException, InterruptedException {
        Command.Completed result = tools.run(program, "-L");
        List<String> unread = new ArrayList<>();
        List<NvidiaListing> listed = NvidiaListing.parse(result.output(), unread);
        if (listed.isEmpty() || !unread.isEmpty()) {
            problems.add(describe(new Command.Completed(result.status(), String.join(" ", unread))));
        }
        return listed;
    }

    private Map<String, NvidiaReading> readings(Command.Completed answer) {
        return NvidiaReading.parse(fields, answer.output());
    }

    /** An old driver refuses a whole query for one field that it does not know. */
    private Command.Completed query(String... selection) throws IOException, InterruptedException {
        while (true) {
            List<String> arguments = new ArrayList<>(List.of(selection));
            arguments.addAll(List.of("--query-gpu=" + String.join(",", fields), "--format=csv,noheader,nounits"));
            Command.Completed result = tools.run(program, arguments.toArray(String[]::new));
            Matcher unknown = UNKNOWN_FIELD.matcher(result.output());
            boolean optional = unknown.find() && NvidiaReading.NEWER_FIELDS.contains(unknown.group(1));
            if (!optional || !fields.remove(unknown.group(1))) {
                return result;
            }
        }
    }

    private List<Card> cardsOf(NvidiaListing listing, Map<String, NvidiaReading> readings, int index)
            throws IOException, InterruptedException {
        if (listing.fault() != null) {
            return List.of(Card.unreadable(Vendor.NVIDIA, null, null, listing.busId(), listing.fault()));
        }
        NvidiaReading reading = readings.get(listing.uuid());
        if (listing.isNameless()) {
            String busId = reading == null ? null : reading.busId();
            return divided(
                    Card.unreadable(Vendor.NVIDIA, listing.uuid(), null, busId, NvidiaReading.NOT_ANSWERING), listing);
        }
        if (reading == null && listing.isJetson()) {
            reading = readings.get(NvidiaReading.NO_UUID);
        }
        if (reading == null) {
            // One lost card fails the query for all, but the others still answer for themselves.
            Command.Completed alone = query("-i", listing.uuid());
            reading = readings(alone).get(listing.uuid());
            if (reading == null) {
                problems.add(describe(alone));
                return divided(
                        Card.unreadable(Vendor.NVIDIA, listing.uuid(), listing.name(), null, describe(alone)), listing);
            }
        }
        if (reading.migEnabled() && listing.slices().isEmpty()) {
            problems.add(listing.name() + " " + listing.uuid()
                    + " is in MIG mode but has no slices; create some or turn MIG off");
            return List.of();
        }
        return divided(listing.isJetson() ? jetson(listing, reading, index) : reading.toCard(listing), listing);
    }

    private static List<Card> divided(Card whole, NvidiaListing listing) {
        if (listing.slices().isEmpty()) {
            return List.of(whole);
        }
        return listing.slices().stream()
                .map(slice -> new Card(
                        Vendor.NVIDIA,
                        slice.uuid(),
                        whole.model(),
                        whole.arch(),
                        slice.gigabytes() * 1024,
                        whole.driverVersion(),
                        slice.profile(),
                        whole.busId(),
                        Access.by(slice.uuid()),
                        whole.fault()))
                .toList();
    }

    private static String describe(Command.Completed result) {
        String words = result.output().isBlank() ? "(no output)" : result.output();
        return result.succeeded()
                ? "nvidia-smi gave output that cannot be read: " + words
                : "nvidia-smi failed with status " + result.status() + ": " + words;
    }

    /** @param byIndex what each of the {@code listed} physical cards offers: itself, or its slices */
    private List<Card> visible(List<NvidiaListing> listed, List<List<Card>> byIndex) {
        List<Card> all = byIndex.stream().flatMap(List::stream).toList();
        Optional<String> mask = host.variable(VisibleDevices.CUDA);
        if (mask.isEmpty()) {
            return all;
        }
        boolean mixed = all.stream()
                        .map(Card::model)
                        .filter(Objects::nonNull)
                        .distinct()
                        .count()
                > 1;
        boolean numbered =
                VisibleDevices.entries(mask.get()).stream().anyMatch(VisibleDevices.INDEX.asMatchPredicate());
        if (mixed && numbered && !host.variable("CUDA_DEVICE_ORDER").orElse("").equals("PCI_BUS_ID")) {
            problems.add(VisibleDevices.CUDA
                    + " has numbers, which CUDA and nvidia-smi may order differently on mixed models;"
                    + " nvidia-smi's order is used. Name the cards by UUID or set CUDA_DEVICE_ORDER=PCI_BUS_ID");
        }
        Set<Card> visible = new HashSet<>();
        for (String entry : VisibleDevices.entries(mask.get())) {
            Optional<List<Card>> named = VisibleDevices.pick(
                            byIndex, entry, i -> listed.get(i).uuid())
                    .or(() -> VisibleDevices.pick(all, entry, i -> all.get(i).id())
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
     * A Jetson's GPU has no memory or PCI address of its own, and {@code nvidia-smi} knows little of it.
     *
     * @param index its place in the listing, which selects it, since CUDA takes no UUID without the prefix
     */
    private Card jetson(NvidiaListing listing, NvidiaReading reading, int index) {
        return new Card(
                        Vendor.NVIDIA,
                        listing.uuid(),
                        listing.name(),
                        reading.arch().orElse(listing.name().startsWith("Orin") ? "sm_87" : null),
                        null,
                        reading.driverVersion()
                                .or(() -> SystemFiles.firstLine(host.path("/sys/module/nvidia/version")))
                                .orElse(null),
                        null,
                        null,
                        Access.by(listing.uuid().startsWith("GPU-") ? listing.uuid() : Integer.toString(index)),
                        reading.fault().orElse(null))
                .with(Trait.JETSON);
    }
}
