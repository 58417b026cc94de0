package io.jenkins.plugins.gpuci.engine.cell.placement;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.architecture.AmdTarget;
import io.jenkins.plugins.gpuci.engine.card.architecture.CudaKeyword;
import io.jenkins.plugins.gpuci.engine.card.architecture.CudaReleases;
import io.jenkins.plugins.gpuci.engine.card.architecture.Release;
import io.jenkins.plugins.gpuci.engine.card.architecture.Target;
import io.jenkins.plugins.gpuci.engine.card.architecture.Targets;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a toolchain builds, and which cards can run it.
 *
 * @param targets none, or native, to build for the cards of the agent
 */
record Workload(Kind kind, Version version, List<Target> targets) {
    private static final int LAST_MINOR = 9;

    /** A driver came out as CUDA 12.7, and no toolkit. */
    private static final Release UNRELEASED = new Release(12, 7);

    static Workload of(Kind kind, String version, List<String> architectures) throws GpuCiException {
        Workload workload = new Workload(kind, Version.parse(version), Targets.parse(architectures));
        for (Target target : workload.targets) {
            if (target != CudaKeyword.NATIVE && target instanceof AmdTarget != (kind == Kind.ROCM)) {
                throw new GpuCiException(target + " is not an architecture of " + kind.displayName()
                        + ". Use one such as " + (kind == Kind.ROCM ? "gfx90a." : "90."));
            }
        }
        if (workload.releases().isEmpty()) {
            throw new GpuCiException(workload.toolchain() + " cannot compile for " + workload.beyondReach()
                    + ". Ask for another version, or other architectures.");
        }
        return workload;
    }

    /** No card is ever labelled as running a release that is not in the table, so waiting for one cannot help. */
    void requireRunnable() throws GpuCiException {
        if (kind == Kind.CUDA
                && isPinned()
                && CudaReleases.minimumDriver(version.part(0)).isEmpty()) {
            List<Release> known = CudaReleases.known();
            throw new GpuCiException("No card is known to run CUDA " + version + ". Ask for a version from "
                    + known.get(0).major() + " to "
                    + known.get(known.size() - 1).major()
                    + ", written as 12 or 12.1, or update the gpu-ci plugin for a newer one.");
        }
    }

    CardVendor vendor() {
        return CardVendors.compiledForBy(kind.id());
    }

    boolean isPinned() {
        return !version.equals(Version.LATEST);
    }

    boolean followsCards() {
        return targets.isEmpty() || targets.contains(CudaKeyword.NATIVE);
    }

    /** Those that the installer might choose, newest first. */
    List<Release> releases() {
        return included()
                .filter(release -> targets.stream().allMatch(target -> target.compiledBy(release)))
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    /** The installer knows which releases compile for a card, but not which of them its driver can run. */
    String versionFor(List<Card> cards) {
        List<Release> releases = releases();
        return releases.stream()
                .filter(release ->
                        !UNRELEASED.equals(release) && cards.stream().allMatch(card -> runsOn(card, release)))
                .findFirst()
                .filter(release -> !release.equals(releases.get(0)))
                .map(release -> release.major() + (isLastOfItsMajor(release) ? "" : "." + release.minor()))
                .orElse(version.toString());
    }

    private boolean isLastOfItsMajor(Release release) {
        return releases().stream()
                .noneMatch(other -> other.major() == release.major() && other.minor() > release.minor());
    }

    boolean runsOn(Card card, Release release) {
        int driver = CudaReleases.driverBranch(card.driverVersion()).orElse(Integer.MAX_VALUE);
        // For a version that names its major release, the label runs-cuda says as much.
        if (kind == Kind.CUDA
                && !isPinned()
                && driver < CudaReleases.minimumDriver(release.major()).orElseThrow()) {
            return false;
        }
        return card.arch() == null ? followsCards() : runsOn(card.arch(), driver, release);
    }

    /** Whether any of the releases builds for such a card, given a driver that is new enough. */
    boolean runsOn(String arch) {
        return releases().stream().anyMatch(release -> runsOn(arch, Integer.MAX_VALUE, release));
    }

    /** In CMake's spelling. Native becomes the cards' own, since a compiler would also take in the unsuitable ones. */
    List<String> architectures(List<String> ofCards) {
        Stream<String> named = targets.stream()
                .filter(target -> target != CudaKeyword.NATIVE || ofCards.isEmpty())
                .map(Target::toString);
        return Stream.concat(named, followsCards() ? ofCards.stream() : Stream.empty())
                .distinct()
                .toList();
    }

    @Override
    public String toString() {
        return followsCards() ? toolchain() : "what " + toolchain() + " builds for " + list(targets.stream());
    }

    private String toolchain() {
        return kind.displayName() + " " + version;
    }

    private boolean runsOn(String arch, int driver, Release release) {
        if (followsCards()) {
            return vendor().canTarget(release, arch);
        }
        return targets.stream().anyMatch(target -> switch (target.fit(release, arch)) {
            case BINARY -> true;
            case THROUGH_PTX -> driver >= CudaReleases.driverForPtx(release);
            case NONE -> false;
        });
    }

    private Stream<Release> included() {
        if (version.parts().size() > 1) {
            return Stream.of(new Release(version.part(0), version.part(1)));
        }
        List<Release> known = vendor().releases();
        Release last = known.get(known.size() - 1);
        // The installer also finds what was released after the table was written.
        Stream<Release> unlisted = isPinned()
                ? IntStream.rangeClosed(0, LAST_MINOR).mapToObj(minor -> new Release(version.part(0), minor))
                : Stream.of(new Release(last.major(), last.minor() + 1));
        return Stream.concat(known.stream(), unlisted)
                .filter(release -> version.includes(Version.of(release.major(), release.minor())))
                .distinct();
    }

    private String beyondReach() {
        String alone = list(targets.stream().filter(target -> included().noneMatch(target::compiledBy)));
        return alone.isEmpty() ? list(targets.stream()) + " together" : alone;
    }

    private static String list(Stream<Target> targets) {
        return targets.map(Target::toString).collect(Collectors.joining(", "));
    }
}
