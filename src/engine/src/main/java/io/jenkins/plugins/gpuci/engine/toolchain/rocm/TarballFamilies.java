package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.card.architecture.AmdTarget;
import java.util.List;
import java.util.stream.Stream;

/**
 * The table of the names under which AMD publishes a tarball for some cards, from TheRock's lists of targets up to 10.0.
 * They change from one release to the next, so a name is used only once the server has answered for it.
 */
final class TarballFamilies {
    private static final String ALL_CARDS = "multiarch";

    /** A family's {@code dgpu} tarball has nothing for its integrated members. */
    private static final List<Members> FAMILIES = List.of(
            new Members("gfx908", "gfx908"),
            new Members("gfx90a", "gfx90a"),
            new Members("gfx90X-dcgpu", "gfx90[8a]"),
            new Members("gfx94X-dcgpu", "gfx94\\w"),
            new Members("gfx950-dcgpu", "gfx950"),
            new Members("gfx101X-dgpu", "gfx101[0-2]"),
            new Members("gfx103X-all", "gfx103\\w"),
            new Members("gfx103X-dgpu", "gfx103[0124]"),
            new Members("gfx110X-all", "gfx110\\w"),
            new Members("gfx110X-dgpu", "gfx110[0-2]"),
            new Members("gfx120X-all", "gfx120\\w"),
            new Members("gfx125X-dcgpu", "gfx125\\w"));

    private record Members(String family, String pattern) {}

    private TarballFamilies() {}

    /** Those that hold all these architectures, the smallest first. */
    static List<String> holding(List<String> architectures) {
        List<String> cards = architectures.stream()
                .flatMap(name -> AmdTarget.parse(name).map(AmdTarget::processors).orElse(List.of(name)).stream())
                .toList();
        Stream<String> shared = cards.stream()
                .limit(1)
                .flatMap(first -> of(first).stream())
                .filter(family -> cards.stream().allMatch(each -> of(each).contains(family)));
        return Stream.concat(shared, Stream.of(ALL_CARDS)).toList();
    }

    /** Any other card, such as gfx1151, has a tarball of its own name or none. */
    private static List<String> of(String architecture) {
        List<String> families = FAMILIES.stream()
                .filter(members -> architecture.matches(members.pattern()))
                .map(Members::family)
                .toList();
        return families.isEmpty() ? List.of(architecture) : families;
    }
}
