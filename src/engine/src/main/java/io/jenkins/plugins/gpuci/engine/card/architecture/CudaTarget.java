package io.jenkins.plugins.gpuci.engine.card.architecture;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A compute capability to compile for.
 *
 * @param scope empty, {@code a} for that capability alone, or {@code f} for its family
 * @param code empty for binary code and PTX, {@code -real} for the first alone, or {@code -virtual} for the second
 */
public record CudaTarget(int capability, String scope, String code) implements Target {
    private static final Pattern SPELLING =
            Pattern.compile("(sm_?|compute_)?([1-9]\\d?)\\.?(\\d)([af]?)(?:(-real|-virtual)|\\+ptx)?");
    private static final Pattern CARD = Pattern.compile("sm_(\\d{2,4})");
    private static final String VIRTUAL = "-virtual";

    /** Tegra's capabilities share binary code with no other. */
    private static final Set<Integer> TEGRA = Set.of(53, 62, 72, 87, 101, 110);

    /** @param name in lower case, as CMake, nvcc or PyTorch spells it */
    static Optional<CudaTarget> parse(String name) {
        Matcher parts = SPELLING.matcher(name);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String code = parts.group(5) != null ? parts.group(5) : "compute_".equals(parts.group(1)) ? VIRTUAL : "";
        return Optional.of(new CudaTarget(Integer.parseInt(parts.group(2) + parts.group(3)), parts.group(4), code));
    }

    /** 90 for a card's {@code sm_90}; empty for anything else, null included. */
    public static Optional<Integer> capabilityOf(String arch) {
        return Optional.ofNullable(arch)
                .map(CARD::matcher)
                .filter(Matcher::matches)
                .map(match -> Integer.valueOf(match.group(1)));
    }

    @Override
    public boolean compiledBy(Release release) {
        return CudaReleases.canTarget(release, capability)
                && switch (scope) {
                    case "a" -> capability >= 90 && release.isAtLeast(new Release(12, 0));
                    case "f" -> capability >= 100 && release.isAtLeast(new Release(12, 9));
                    default -> true;
                };
    }

    @Override
    public Fit fit(Release release, String arch) {
        int card = capabilityOf(arch).orElse(0);
        boolean inFamily = card == capability
                || card > capability
                        && card / 10 == capability / 10
                        && !TEGRA.contains(card)
                        && !TEGRA.contains(capability);
        boolean inScope =
                switch (scope) {
                    case "a" -> card == capability;
                    case "f" -> inFamily;
                    default -> card >= capability;
                };
        if (inScope && inFamily && !code.equals(VIRTUAL)) {
            return Fit.BINARY;
        }
        return inScope && hasPtx() ? Fit.THROUGH_PTX : Fit.NONE;
    }

    boolean hasPtx() {
        return !code.equals("-real");
    }

    @Override
    public String toString() {
        return capability + scope + code;
    }
}
