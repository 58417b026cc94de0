package io.jenkins.plugins.gpuci.engine.card.architecture;

import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The table of CUDA's releases: the driver that each came with, and the compute capabilities that it compiles for. The
 * sources are Spack's CUDA package up to 13.3, then the drivers in Nixpkgs and PyTorch's list of architectures.
 */
public final class CudaReleases {
    private static final NavigableMap<Release, Integer> DRIVERS = new TreeMap<>();
    private static final NavigableMap<Integer, Span> CAPABILITIES = new TreeMap<>();

    static {
        drivers(11, 450, 455, 460, 465, 470, 495, 510, 515, 520);
        drivers(12, 525, 530, 535, 545, 550, 555, 560, 565, 570, 575);
        drivers(13, 580, 590, 595, 610, 615, 620);

        capabilities(Span.since(0, 0).droppedIn(12), 35, 37);
        capabilities(Span.since(0, 0).droppedIn(13), 50, 52, 53, 60, 61, 62, 70, 72);
        capabilities(Span.since(10, 0), 75);
        capabilities(Span.since(11, 0), 80);
        capabilities(Span.since(11, 1), 86);
        capabilities(Span.since(11, 4), 87);
        capabilities(Span.since(11, 8), 89, 90);
        capabilities(Span.since(12, 8), 100, 120);
        capabilities(Span.since(12, 8).droppedIn(13), 101);
        capabilities(Span.since(12, 9), 103, 121);
        capabilities(Span.since(13, 0), 88, 110);
        capabilities(Span.since(13, 4), 107);
    }

    private CudaReleases() {}

    /** Oldest first. */
    public static List<Release> known() {
        return List.copyOf(DRIVERS.keySet());
    }

    /** Such as 90, lowest first. */
    public static List<Integer> capabilities() {
        return List.copyOf(CAPABILITIES.keySet());
    }

    /** The oldest driver branch that runs a major release's binary code; empty for a release not known here. */
    public static Optional<Integer> minimumDriver(int major) {
        return Optional.ofNullable(DRIVERS.get(new Release(major, 0)));
    }

    /** 580 for 580.65.06; empty for anything else, null included. */
    public static Optional<Integer> driverBranch(String version) {
        return Optional.ofNullable(version)
                .filter(text -> text.matches("\\d{1,4}(\\..*)?"))
                .map(text -> Integer.valueOf(text.split("\\.")[0]));
    }

    /** The oldest driver branch that can compile a release's PTX. Past the table's end, none is known to. */
    public static int driverForPtx(Release release) {
        return DRIVERS.getOrDefault(release, release.isAtLeast(DRIVERS.firstKey()) ? Integer.MAX_VALUE : 0);
    }

    /** A card that is newer than this table is taken to need the newest release in it. */
    public static boolean canTarget(Release release, int capability) {
        Span unlisted = capability > 90
                ? Span.since(DRIVERS.lastKey())
                : Span.since(0, 0).droppedIn(11);
        return CAPABILITIES.getOrDefault(capability, unlisted).contains(release);
    }

    /** The major releases that a driver branch runs, and of which some release compiles for a capability. */
    public static Stream<Integer> majorsRunBy(int driver, int capability) {
        return known().stream()
                .filter(release -> canTarget(release, capability))
                .map(Release::major)
                .distinct()
                .filter(major -> driver >= minimumDriver(major).orElseThrow());
    }

    private static void drivers(int major, int... branchByMinor) {
        for (int minor = 0; minor < branchByMinor.length; minor++) {
            DRIVERS.put(new Release(major, minor), branchByMinor[minor]);
        }
    }

    private static void capabilities(Span span, int... capabilities) {
        for (int capability : capabilities) {
            CAPABILITIES.put(capability, span);
        }
    }
}
