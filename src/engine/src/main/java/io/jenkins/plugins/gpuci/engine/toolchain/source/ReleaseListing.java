package io.jenkins.plugins.gpuci.engine.toolchain.source;

import io.jenkins.plugins.gpuci.engine.host.Work;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.NotFound;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Picks a release from those that a server's folder listing shows. */
public final class ReleaseListing {
    private static final int SHOWN = 8;

    private ReleaseListing() {}

    /** Every version that the pattern's first group finds at an address. */
    public static SortedSet<Version> listed(SourceContext context, String url, Pattern pattern)
            throws IOException, InterruptedException {
        String listing;
        try {
            listing = context.indexes().read(url);
        } catch (NotFound e) {
            throw new Unavailable(e.getMessage() + ": check the mirror's address or, if it lists no folders,"
                    + " name an exact version");
        }
        SortedSet<Version> releases = new TreeSet<>();
        pattern.matcher(listing).results().forEach(match -> Version.leading(match.group(1))
                .map(Version::padded)
                .ifPresent(releases::add));
        if (releases.isEmpty()) {
            throw new Unavailable(url + " is a page that lists no releases: check the mirror's address,"
                    + " and whether a proxy wants a login");
        }
        return releases;
    }

    /** The releases that a version includes, newest first, and at least one. */
    public static List<Version> matching(Version wanted, Collection<Version> releases, String where)
            throws Unavailable {
        List<Version> matches = releases.stream()
                .filter(wanted::includes)
                .sorted(Comparator.reverseOrder())
                .toList();
        if (matches.isEmpty()) {
            throw new Unavailable(where + " has no release " + wanted + ", only " + nearest(wanted, releases));
        }
        return matches;
    }

    /** An exact version is sought without a listing. If that fails, the listing says what there is instead. */
    public static Unavailable withAlternatives(Unavailable failure, Version wanted, Work<Collection<Version>> listing)
            throws IOException, InterruptedException {
        Collection<Version> releases;
        try {
            releases = wanted.isExact() ? listing.run() : List.of();
        } catch (Unavailable unlisted) {
            return failure;
        }
        return releases.isEmpty() || releases.contains(wanted)
                ? failure
                : new Unavailable(failure.getMessage() + ", and the releases there are " + nearest(wanted, releases));
    }

    /** Those on either side of a version, newest first. */
    private static String nearest(Version wanted, Collection<Version> releases) {

        long newer =
                releases.stream().filter(each -> each.compareTo(wanted) > 0).count();
        return releases.stream()
                        .sorted(Comparator.reverseOrder())
                        .skip(Math.max(0, Math.min(newer - SHOWN / 2, releases.size() - SHOWN)))
                        .limit(SHOWN)
                        .map(Version::toString)
                        .collect(Collectors.joining(", "))
                + (releases.size() > SHOWN ? " and " + (releases.size() - SHOWN) + " more" : "");
    }

    public static List<Version> newestOfEachMajor(List<Version> newestFirst) {
        Map<Integer, Version> byMajor = new LinkedHashMap<>();
        newestFirst.forEach(release -> byMajor.putIfAbsent(release.part(0), release));
        return List.copyOf(byMajor.values());
    }

    /** Whether an index's path stays below the folder that it is relative to. */
    public static boolean isPlainPath(String path) {
        return path.matches("[\\w+~-][\\w.+~/-]*") && !path.contains("..") && !path.endsWith("/");
    }
}
