package io.jenkins.plugins.gpuci.engine.card.nvidia;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.OtherMasks;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.architecture.CudaReleases;
import io.jenkins.plugins.gpuci.engine.card.architecture.CudaTarget;
import io.jenkins.plugins.gpuci.engine.card.architecture.Release;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import io.jenkins.plugins.gpuci.engine.card.spi.ProcessListing;
import io.jenkins.plugins.gpuci.engine.card.spi.VendorTools;
import io.jenkins.plugins.gpuci.engine.card.spi.VisibleDevices;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** NVIDIA, whose cards CUDA compiles for. */
public final class Nvidia implements CardVendor {
    private static final Vocabulary VOCABULARY = new Vocabulary(
            Vendor.NVIDIA,
            "cuda",
            List.of(VisibleDevices.CUDA),
            "sm_\\d+",
            "sm_\\d+(-or-newer)?|runs-cuda-\\d+",
            "libnvidia-opencl|nvopencl");
    private static final List<Integer> SM_THRESHOLDS = List.of(60, 70, 75, 80, 86, 89, 90, 100, 120);
    private static final String GPUS_FLAG = "--gpus";

    @Override
    public Vocabulary vocabulary() {
        return VOCABULARY;
    }

    @Override
    public boolean isInstalled(Host host) {
        return NvidiaProbe.locate(host).isPresent();
    }

    @Override
    public boolean mayBeOn(Host host) {
        return isInstalled(host) || Files.exists(host.path("/dev/nvidiactl"));
    }

    @Override
    public Findings probe(VendorTools tools, boolean besideAnother) throws InterruptedException {
        Optional<Path> program = NvidiaProbe.locate(tools.host());
        Detection found = program.isEmpty() ? Detection.NOTHING : new NvidiaProbe(tools, program.get()).run();
        // A driver that gives no answer may still have cards.
        return new Findings(found.map(card -> card.with(OtherMasks.LEAVE)), mayBeOn(tools.host()));
    }

    @Override
    public Map<String, Occupancy> occupancy(VendorTools tools, List<Card> cards) throws InterruptedException {
        Optional<Path> program = cards.isEmpty() ? Optional.empty() : NvidiaProbe.locate(tools.host());
        return program.isEmpty() ? Map.of() : new NvidiaOccupancy(tools, program.get()).read(cards);
    }

    @Override
    public Meter meter(Consumer<CardSample> sink) {
        return new NvidiaLoop(sink);
    }

    /** Slices share their card's address. */
    @Override
    public Optional<String> placeOf(Card card) {
        return Optional.ofNullable(card.busId()).filter(address -> card.migProfile() == null);
    }

    @Override
    public void listProcesses(Host host, Predicate<ProcessListing> sink) throws IOException {
        Optional<Path> program = NvidiaProbe.locate(host);
        if (program.isPresent()) {
            NvidiaProcesses.list(host, program.get(), sink);
        }
    }

    @Override
    public boolean takesOneProcess(VendorTools tools, List<String> cardIds) throws IOException, InterruptedException {
        Optional<Path> program = NvidiaProbe.locate(tools.host());
        return program.isPresent()
                && tools.run(program.get(), "-i", String.join(",", cardIds), "--query-gpu=compute_mode", "--format=csv")
                        .output()
                        .contains("Exclusive_Process");
    }

    @Override
    public Stream<String> labels(Card card) {
        int sm = CudaTarget.capabilityOf(card.arch()).orElse(0);
        int driver = CudaReleases.driverBranch(card.driverVersion()).orElse(0);
        return Stream.concat(
                SM_THRESHOLDS.stream().filter(n -> sm >= n).map(n -> "sm_" + n + "-or-newer"),
                CudaReleases.majorsRunBy(driver, sm).map(major -> "runs-cuda-" + major));
    }

    @Override
    public Map<String, String> masks(List<Card> cards) {
        return Map.of(VisibleDevices.CUDA, VisibleDevices.naming(cards));
    }

    /** Docker reads the value as CSV, so the double quotes must reach it. A Jetson refuses that flag alone. */
    @Override
    public Stream<String> dockerFlags(List<Card> cards) {
        String devices = GPUS_FLAG + " '\"device=" + VisibleDevices.naming(cards) + "\"'";
        return cards.get(0).has(Trait.JETSON) ? Stream.of(devices, "--runtime nvidia") : Stream.of(devices);
    }

    @Override
    public boolean owns(LeaseInEffect lease) {
        return lease.dockerFlags().contains(GPUS_FLAG);
    }

    @Override
    public List<String> namingMasks(LeaseInEffect lease) {
        return VOCABULARY.masks();
    }

    @Override
    public List<String> containerFlags(LeaseInEffect lease, boolean podman) {
        if (!podman && owns(lease)) {
            return List.of();
        }
        // CUDA's images ask for every card, and get them where NVIDIA's runtime or hook sees every container.
        List<String> flags = new ArrayList<>(List.of("--env", "NVIDIA_VISIBLE_DEVICES=void"));
        // Podman 4 accepts --gpus and ignores it, so the cards go by their CDI names.
        lease.valuesOf(GPUS_FLAG)
                .flatMap(selection ->
                        Stream.of(selection.replaceAll("\"|device=", "").split(",")))
                .forEach(card -> flags.addAll(List.of("--device", "nvidia.com/gpu=" + card)));
        return flags;
    }

    @Override
    public List<Release> releases() {
        return CudaReleases.known();
    }

    @Override
    public List<String> knownTargets() {
        return CudaReleases.capabilities().stream()
                .map(capability -> "sm_" + capability)
                .toList();
    }

    @Override
    public boolean canTarget(Release release, String arch) {
        return CudaReleases.canTarget(release, CudaTarget.capabilityOf(arch).orElse(0));
    }
}
