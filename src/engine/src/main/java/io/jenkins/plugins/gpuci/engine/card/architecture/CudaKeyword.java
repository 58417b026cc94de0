package io.jenkins.plugins.gpuci.engine.card.architecture;

import java.util.Arrays;
import java.util.Optional;

/** The words that CMake takes in place of compute capabilities. Any release takes them. */
public enum CudaKeyword implements Target {
    ALL("all"),
    ALL_MAJOR("all-major"),
    /** The cards of the machine that compiles. */
    NATIVE("native"),
    /** Whatever the project's own flags say. */
    OFF("OFF");

    private final String spelling;

    CudaKeyword(String spelling) {
        this.spelling = spelling;
    }

    /** Ginkgo, like CMake's old FindCUDA, says Auto for native. */
    static Optional<CudaKeyword> parse(String name) {
        return name.equals("auto")
                ? Optional.of(NATIVE)
                : Arrays.stream(values())
                        .filter(keyword -> keyword.spelling.equalsIgnoreCase(name))
                        .findFirst();
    }

    @Override
    public boolean compiledBy(Release release) {
        return true;
    }

    /** Each but native also leaves PTX, which serves the cards that came after the release. */
    @Override
    public Fit fit(Release release, String arch) {
        int card = CudaTarget.capabilityOf(arch).orElse(0);
        if (CudaReleases.canTarget(release, card)) {
            return Fit.BINARY;
        }
        boolean newer = CudaReleases.capabilities().stream()
                .anyMatch(older -> older < card && CudaReleases.canTarget(release, older));
        return newer && this != NATIVE ? Fit.THROUGH_PTX : Fit.NONE;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
