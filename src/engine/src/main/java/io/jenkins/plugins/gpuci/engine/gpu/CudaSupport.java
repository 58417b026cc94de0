package io.jenkins.plugins.gpuci.engine.gpu;

import io.jenkins.plugins.gpuci.engine.architecture.CudaReleases;
import io.jenkins.plugins.gpuci.engine.architecture.CudaTarget;
import io.jenkins.plugins.gpuci.engine.architecture.Release;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which drivers and cards each major release of CUDA runs on. */
public final class CudaSupport {
    private static final Pattern DRIVER = Pattern.compile("(\\d{1,4})(\\..*)?");

    private CudaSupport() {}

    /** The oldest driver branch, such as 525, that runs a major release; empty for a release not known here. */
    public static Optional<Integer> minimumDriver(int cudaMajor) {
        return CudaReleases.minimumDriver(cudaMajor);
    }

    /** The branch of an NVIDIA card's driver: 580 for 580.65.06. */
    public static Optional<Integer> driverBranch(Card card) {
        return Optional.ofNullable(card.driverVersion())
                .filter(version -> card.vendor() == Vendor.NVIDIA)
                .map(DRIVER::matcher)
                .filter(Matcher::matches)
                .map(match -> Integer.valueOf(match.group(1)));
    }

    static Optional<Integer> sm(Card card) {
        return CudaTarget.capabilityOf(card.arch());
    }

    static List<Integer> majorsRunBy(Card card) {
        int driver = driverBranch(card).orElse(0);
        int sm = sm(card).orElse(0);
        return CudaReleases.known().stream()
                .map(Release::major)
                .distinct()
                .filter(major -> driver >= minimumDriver(major).orElseThrow() && CudaReleases.majorCanTarget(major, sm))
                .toList();
    }
}
