package io.jenkins.plugins.gpuci.engine.card.architecture;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The table of ROCm's releases: the processors that each one's compiler and runtime both know. */
public final class RocmReleases {
    private static final int NEWEST_MAJOR = 7;
    private static final Map<String, Span> PROCESSORS = new LinkedHashMap<>();

    static {
        add(Span.since(0, 0), "gfx700 gfx701 gfx702 gfx801 gfx802 gfx803 gfx805 gfx810");
        add(Span.since(0, 0), "gfx900 gfx902 gfx904 gfx906 gfx908 gfx1010 gfx1011 gfx1012 gfx1030 gfx1031 gfx1032");
        add(Span.since(4, 2), "gfx1033");
        add(Span.since(4, 3), "gfx909 gfx90a gfx90c");
        add(Span.since(4, 5), "gfx1034 gfx1035");
        add(Span.since(5, 0), "gfx1013");
        add(Span.since(5, 3), "gfx1036 gfx1100 gfx1102 gfx1103");
        add(Span.since(5, 5), "gfx1101");
        add(Span.since(5, 7).droppedIn(7), "gfx940 gfx941");
        add(Span.since(5, 7), "gfx942");
        add(Span.since(6, 1), "gfx1150 gfx1151");
        add(Span.since(6, 2), "gfx1200 gfx1201");
        add(Span.since(6, 3), "gfx1152");
        add(Span.since(6, 4), "gfx950 gfx1153");
    }

    private RocmReleases() {}

    public static List<String> processors() {
        return List.copyOf(PROCESSORS.keySet());
    }

    /** Those in which the table changes. */
    public static List<Release> known() {
        return Stream.concat(PROCESSORS.values().stream().map(Span::first), Stream.of(new Release(NEWEST_MAJOR, 0)))
                .distinct()
                .toList();
    }

    /** A card that is newer than this table is taken to need the newest major release in it. */
    public static boolean canTarget(Release release, String processor) {
        return PROCESSORS.getOrDefault(processor, Span.since(NEWEST_MAJOR, 0)).contains(release);
    }

    private static void add(Span span, String processors) {
        for (String processor : processors.split(" ")) {
            PROCESSORS.put(processor, span);
        }
    }
}
