package io.jenkins.plugins.gpuci.engine.card.architecture;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads lists of architectures, of either vendor, in any of their spellings. */
public final class Targets {
    private static final int LIST_LIMIT = 100;
    private static final Map<String, List<Integer>> GENERATIONS = Map.of(
            "kepler", List.of(35),
            "maxwell", List.of(50, 52),
            "pascal", List.of(60, 61),
            "volta", List.of(70),
            "turing", List.of(75),
            "ampere", List.of(80, 86),
            "ada", List.of(89),
            "hopper", List.of(90),
            "blackwell", List.of(100, 120));

    private Targets() {}

    /** In the order given, each once. */
    public static List<Target> parse(Collection<String> names) throws GpuCiException {
        if (names.size() > LIST_LIMIT) {
            throw new GpuCiException(
                    names.size() + " architectures were named. Name at most " + LIST_LIMIT + " of them.");
        }
        Set<Target> targets = new LinkedHashSet<>();
        for (String name : names) {
            List<? extends Target> meant = meantBy(name);
            if (meant.isEmpty()) {
                throw new GpuCiException("'" + name + "' is not an architecture. Use one such as 90, sm_90, 9.0,"
                        + " 90a-real, all-major, gfx90a or gfx11-generic.");
            }
            targets.addAll(meant);
        }
        return List.copyOf(targets);
    }

    /** Whether a release compiles for all of these. A name that is not known here is left to the compiler. */
    public static boolean compiledBy(Release release, Collection<String> names) {
        return names.stream().flatMap(name -> meantBy(name).stream()).allMatch(target -> target.compiledBy(release));
    }

    private static List<? extends Target> meantBy(String typed) {
        String name = typed.toLowerCase(Locale.ROOT);
        if (GENERATIONS.containsKey(name)) {
            return GENERATIONS.get(name).stream()
                    .map(capability -> new CudaTarget(capability, "", ""))
                    .toList();
        }
        return Optional.<Target>empty()
                .or(() -> CudaTarget.parse(name))
                .or(() -> CudaKeyword.parse(name))
                .or(() -> AmdTarget.parse(name))
                .stream()
                .toList();
    }
}
