package io.jenkins.plugins.gpuci.engine.card.amd;

import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.OtherMasks;
import io.jenkins.plugins.gpuci.engine.card.SlurmJob;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.architecture.Release;
import io.jenkins.plugins.gpuci.engine.card.architecture.RocmReleases;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import io.jenkins.plugins.gpuci.engine.card.spi.ProcessListing;
import io.jenkins.plugins.gpuci.engine.card.spi.VendorTools;
import io.jenkins.plugins.gpuci.engine.card.spi.VisibleDevices;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** AMD, whose cards ROCm compiles for. */
public final class Amd implements CardVendor {
    private static final String OPENCL_MASK = "GPU_DEVICE_ORDINAL";
    private static final Vocabulary VOCABULARY = new Vocabulary(
            Vendor.AMD,
            "rocm",
            List.of(VisibleDevices.ROCR, VisibleDevices.HIP, OPENCL_MASK),
            "gfx[0-9a-f]+",
            "gfx\\p{XDigit}+",
            "amdocl");

    @Override
    public Vocabulary vocabulary() {
        return VOCABULARY;
    }

    @Override
    public boolean mayBeOn(Host host) {
        return host.os() == Os.WINDOWS
                || Stream.of(KfdProbe.KFD, WslProbe.DEVICE).map(host::path).anyMatch(Files::exists);
    }

    @Override
    public Findings probe(VendorTools tools, boolean besideAnother) throws InterruptedException {
        Host host = tools.host();
        Detection found = host.os() == Os.WINDOWS ? new HipInfoProbe(host, tools).run() : new KfdProbe(host).run();
        if (host.os() != Os.WINDOWS && found.cards().isEmpty() && Files.exists(host.path(WslProbe.DEVICE))) {
            found = new WslProbe(host, tools).run(besideAnother);
        }
        OtherMasks others = host.variable(VisibleDevices.CUDA).isPresent() ? OtherMasks.ALIGN : OtherMasks.LEAVE;
        return new Findings(
                visible(host, found, besideAnother).map(card -> card.with(others)), !found.equals(Detection.NOTHING));
    }

    @Override
    public Map<String, Occupancy> occupancy(VendorTools tools, List<Card> cards) {
        Map<String, Occupancy> found = new HashMap<>();
        for (Card card : cards) {
            AmdCounters.of(tools.host(), card)
                    .filter(counters -> card.memoryMiB() != null)
                    .flatMap(counters -> new AmdOccupancy(new KfdProcesses(tools.host()), counters).read())
                    .ifPresent(occupancy -> found.put(card.id(), occupancy));
        }
        return found;
    }

    @Override
    public Meter meter(Consumer<CardSample> sink) {
        return new Meter() {
            private volatile Map<Card, AmdCounters> watched = Map.of();

            @Override
            public List<Card> watch(Host host, List<Card> cards) {
                Map<Card, AmdCounters> found = new HashMap<>();
                cards.forEach(card -> AmdCounters.of(host, card).ifPresent(counters -> found.put(card, counters)));
                watched = found;
                return cards.stream()
                        .filter(card ->
                                !found.containsKey(card) || !found.get(card).countsMemory())
                        .toList();
            }

            @Override
            public void sample() {
                watched.forEach((card, counters) -> sink.accept(counters.read(card.id())));
            }
        };
    }

    @Override
    public Optional<String> placeOf(Card card) {
        return AmdCounters.renderNodeOf(card);
    }

    @Override
    public void listProcesses(Host host, Predicate<ProcessListing> sink) throws InterruptedException {
        new KfdProcesses(host).list(sink);
    }

    @Override
    public Map<String, String> masks(List<Card> cards) {
        Access access = cards.get(0).access();
        Map<String, String> masks = new TreeMap<>();
        String ordinals = VisibleDevices.naming(cards);
        // Windows has neither device files nor ROCR.
        if (!access.deviceFiles().isEmpty()) {
            masks.put(VisibleDevices.ROCR, ordinals);
            // HIP and OpenCL number the cards that ROCR has left, so their masks must let all of those through.
            ordinals =
                    IntStream.range(0, cards.size()).mapToObj(Integer::toString).collect(Collectors.joining(","));
        }
        masks.put(VisibleDevices.HIP, ordinals);
        masks.put(OPENCL_MASK, ordinals);
        if (access.otherMasks() == OtherMasks.ALIGN) {
            masks.put(VisibleDevices.CUDA, ordinals);
        }
        return masks;
    }

    @Override
    public Stream<String> dockerFlags(List<Card> cards) {
        return Stream.concat(
                cards.stream()
                        .flatMap(card -> card.access().deviceFiles().stream())
                        .map(file -> "--device " + file),
                cards.stream().flatMap(card -> card.access().groups().stream()).map(group -> "--group-add " + group));
    }

    /** On Windows a lease has no flags at all. */
    @Override
    public boolean owns(LeaseInEffect lease) {
        return isUnderRocr(lease) || lease.dockerFlags().isEmpty();
    }

    @Override
    public List<String> namingMasks(LeaseInEffect lease) {
        return isUnderRocr(lease) ? List.of(VisibleDevices.ROCR) : likeHip(lease);
    }

    @Override
    public List<String> countingMasks(LeaseInEffect lease) {
        return isUnderRocr(lease) ? likeHip(lease) : List.of();
    }

    /** Docker Pipeline drops the agent's own variables, and the code was built for the target that this one names. */
    @Override
    public List<String> containerFlags(LeaseInEffect lease, boolean podman) {
        String override = lease.variables().get(AmdTargets.OVERRIDE);
        return override == null ? List.of() : List.of("--env", AmdTargets.OVERRIDE + "=" + override);
    }

    /** ROCm numbers only the cards that the container was given, so the host's numbers would miss them. */
    @Override
    public Map<String, String> containerVariables(LeaseInEffect lease) {
        return lease.dockerFlags().contains(KfdProbe.KFD)
                ? Map.of(VisibleDevices.ROCR, lease.variables().getOrDefault(VisibleDevices.HIP, ""))
                : Map.of();
    }

    @Override
    public List<Release> releases() {
        return RocmReleases.known();
    }

    @Override
    public List<String> knownTargets() {
        return RocmReleases.processors();
    }

    @Override
    public boolean canTarget(Release release, String arch) {
        return RocmReleases.canTarget(release, arch);
    }

    private static boolean isUnderRocr(LeaseInEffect lease) {
        return lease.valuesOf("--device").anyMatch(List.of(KfdProbe.KFD, WslProbe.DEVICE)::contains);
    }

    private static List<String> likeHip(LeaseInEffect lease) {
        return Stream.of(VisibleDevices.HIP, OPENCL_MASK, VisibleDevices.CUDA)
                .filter(mask -> lease.entries(mask).equals(lease.entries(VisibleDevices.HIP)))
                .toList();
    }

    /**
     * HIP numbers the cards that ROCR has left, and without a mask of its own it reads CUDA's.
     *
     * @param besideAnother whether CUDA's mask was meant for another vendor's cards instead
     */
    private static Detection visible(Host host, Detection found, boolean besideAnother) {
        Optional<String> rocr = host.variable(VisibleDevices.ROCR).filter(mask -> host.os() != Os.WINDOWS);
        // Slurm copies one list of the node's numbers into both masks, and means it to be applied once.
        boolean copied = SlurmJob.idAround(host).isPresent() && rocr.equals(host.variable(VisibleDevices.CUDA));
        Optional<String> hip = host.variable(VisibleDevices.HIP)
                .filter(mask -> !mask.isEmpty())
                .or(() -> host.variable(VisibleDevices.CUDA)
                        .filter(mask -> !mask.isEmpty() && !besideAnother && !copied));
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
        return mask.map(value -> VisibleDevices.entries(value).stream()
                        .map(entry -> VisibleDevices.pick(
                                cards, entry, i -> cards.get(i).access().selector()))
                        .takeWhile(Optional::isPresent)
                        .map(Optional::get)
                        .toList())
                .orElse(cards);
    }
}
