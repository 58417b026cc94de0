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
    private static final Pattern SPELLING = Pattern.compile("([a-z0-9-]+)((?::[a-z]+[+-]){0,4})");
    private static final Pattern PROCESSOR = Pattern.compile("gfx\\d{1,2}\\p{XDigit}{2}");
    /** From LLVM's guide to its AMDGPU target. */
    private static final Map<String, Generic> GENERIC = Map.ofEntries(
            generic("gfx9-generic", "gfx90[02469c]", 6, 4),
            generic("gfx9-4-generic", "gfx942|gfx950", 6, 4),
            generic("gfx10-1-generic", "gfx101.", 6, 4),
            generic("gfx10-3-generic", "gfx103.", 6, 4),
            generic("gfx11-generic", "gfx11[05].", 6, 4),
            generic("gfx12-generic", "gfx120.", 6, 4),
            generic(SPIR_V, "gfx(9|1.)..", 6, 4),
            // These are taken to come with their first processor.
            generic("gfx12-5-generic", "gfx125.", 7, 14),
            generic("gfx11-7-generic", "gfx117.", 10, 1),
            generic("gfx13-generic", "gfx13..", 10, 1));

    private record Generic(String processors, Release first) {}

    private static Map.Entry<String, Generic> generic(String name, String processors, int major, int minor) {
        return Map.entry(name, new Generic(processors, new Release(major, minor)));
    }

    /** @param name in lower case */
    public static Optional<AmdTarget> parse(String name) {
        return Optional.of(SPELLING.matcher(name))
                .filter(Matcher::matches)
                .map(parts -> new AmdTarget(parts.group(1), parts.group(2)))
                .filter(target -> target.isGeneric()
                        || PROCESSOR.matcher(target.processor).matches());
    }

    /** What tells a hipcc whose command names no target. It would take the machine's own cards, or else an old one. */
    public static Map<String, String> hipccVariables(List<String> architectures) {
        List<String> targets =
                architectures.stream().filter(name -> parse(name).isPresent()).toList();
        return targets.isEmpty() ? Map.of() : Map.of("HCC_AMDGPU_TARGET", String.join(",", targets));
    }

    /** The known cards that run it, such as {@code gfx1100}. */
    public List<String> processors() {
        return isGeneric()
                ? RocmReleases.processors().stream().filter(this::runsOn).toList()
                : List.of(processor);
    }

    /** Whether it is compiled for its card only as it loads. */
    public boolean isPortable() {
        return processor.equals(SPIR_V);
    }

    @Override
    public boolean compiledBy(Release release) {
        return isGeneric()
                ? release.isAtLeast(GENERIC.get(processor).first())
                : RocmReleases.canTarget(release, processor);
    }

    @Override
    public Fit fit(Release release, String arch) {
        return runsOn(arch) && RocmReleases.canTarget(release, arch) ? Fit.BINARY : Fit.NONE;
    }

    private boolean runsOn(String arch) {
        return isGeneric() ? arch.matches(GENERIC.get(processor).processors()) : arch.equals(processor);
    }

    @Override
    public String toString() {
        return processor + features;
    }

    private boolean isGeneric() {
        return GENERIC.containsKey(processor);
    }
}
