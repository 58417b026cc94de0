package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What travels: the whole workspace, but for version control and what the cell has named.
 *
 * @param entries files, links and folders, each folder before what it holds
 * @param leftBehind how many files the cell's patterns name
 */
record Selection(List<Path> entries, int leftBehind) {
    private static final Set<String> VERSION_CONTROL = Set.of(".git", ".hg", ".svn");

    static Selection at(BuildSite site, List<String> leaveBehind) throws IOException {
        Set<Path> named = new HashSet<>();
        for (String pattern : String.join(",", leaveBehind).split(",")) {
            if (!pattern.isBlank()) {
                List<Path> matches = site.reports().matching(pattern.strip());
                if (matches.isEmpty()) {
                    site.log().accept("No file matches '" + pattern.strip() + "' of leaveBehind.");
                }
                named.addAll(matches);
            }
        }
        List<Path> all = new ArrayList<>();
        collect(site.directory(), all);
        List<Path> entries =
                all.stream().filter(entry -> !named.contains(entry)).toList();
        return new Selection(entries, all.size() - entries.size());
    }

    private static void collect(Path folder, List<Path> into) throws IOException {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.filter(entry -> !VERSION_CONTROL.contains(Folders.name(entry)))
                    .sorted()
                    .toList();
        }
        for (Path entry : entries) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                into.add(entry);
                collect(entry, into);
            } else if (Files.isSymbolicLink(entry) || Files.isRegularFile(entry)) {
                into.add(entry);
            }
        }
    }
}
