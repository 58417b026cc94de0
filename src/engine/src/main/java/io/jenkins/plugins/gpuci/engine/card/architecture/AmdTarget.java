package io.jenkins.plugins.gpuci.engine.card.architecture;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of LLVM's AMDGPU targets. Its code runs on that processor alone, or on those that a generic target covers.
 *
 * @param features such as {@code :sramecc+:xnack-}. They are modes of a card, which the probe does not read.
 */
public record AmdTarget(String processor, String features) implements Target {
    private static final String SPIR_V = "amdgcnspirv";
    private static final Release FIRST_WITH_GENERIC = new Release(6, 4);
    private static final Pattern SPELLING = Pattern.compile("([a-z0-9-]+)((?::[a-z]+[+-]){0,4})");
    private static final Pattern PROCESSOR = Pattern.compile("gfx\\d{1,2}\\p{XDigit}{2}");
    private static final Map<String, String> GENERIC = Map.of(
            "gfx9-generic",
            "gfx90[02469c]",
            "gfx9-4-generic",
            "gfx942|gfx950",
            "gfx10-1-generic",
            "gfx101.",
            "gfx10-3-generic",
            "gfx103.",
            "gfx11-generic",
            "gfx11[05].",
            "gfx12-generic",
            "gfx120.",
            SPIR_V,
            "gfx(9|1.)..");

    /** @param name in lower case */
    public static Optional<AmdTarget> parse(String name) {
        return Optional.of(SPELLING.matcher(name))
                .filter(Matcher::matches)
                .map(parts -> new AmdTarget(parts.group(1), parts.group(2)))
                .filter(target -> target.isGeneric()
                        || PROCESSOR.matcher(target.processor).matches());
    }

    /** The cards that run it, such as {@code gfx1100}. */
    public List<String> processors() {
        return isGeneric()
                ? RocmReleases.processors().stream()
                        .filter(each -> each.matches(GENERIC.get(processor)))
                        .toList()
                : List.of(processor);
    }

    @Override
    public boolean compiledBy(Release release) {
        return isGeneric() ? release.isAtLeast(FIRST_WITH_GENERIC) : RocmReleases.canTarget(release, processor);
    }

    @Override
    public Fit fit(Release release, String arch) {
        return processors().contains(arch) && RocmReleases.canTarget(release, arch) ? Fit.BINARY : Fit.NONE;
    }

    @Override
    public String toString() {
        return processor + features;
    }

    private boolean isGeneric() {
        return GENERIC.containsKey(processor);
    }
}
