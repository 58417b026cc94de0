package io.jenkins.plugins.gpuci.engine.toolchain.store;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Notices that a toolchain has lost files, as to a cleaner of old files or a virus scanner. Measuring the whole tree is
 * too slow for every build, so it is measured only when the time of a folder or a program has changed.
 *
 * @param folder where a survey of each toolchain is kept
 */
record Integrity(Path folder) {
    /** @param entries 0 for a file */
    record Stamp(long modifiedEpochMillis, int entries) {
        static Stamp of(Path path) {
            return new Stamp(path.toFile().lastModified(), Folders.list(path).size());
        }
    }

    /** @param stamps by path within the toolchain. Its own folder has none, since each use changes that one's time. */
    record Survey(int topEntries, Map<String, Stamp> stamps) {}

    boolean isWhole(StoreEntry toolchain) throws IOException {
        Path home = toolchain.home();
        Optional<Survey> earlier = StoreJson.read(surveyOf(home), Survey.class);
        if (earlier.isPresent() && isUntouched(home, earlier.get())) {
            return true;
        }
        Survey now = new Survey(Folders.list(home).size(), new TreeMap<>());
        long bytes = Folders.size(home) - home.resolve(Receipt.FILE).toFile().length();
        stamp(home, home, now.stamps());
        if (bytes < toolchain.receipt().bytes()
                || earlier.filter(before -> hasLost(before, now)).isPresent()) {
            return false;
        }
        if (Files.isWritable(folder)) {
            StoreJson.replace(
                    surveyOf(home), earlier.map(before -> renewed(before, now)).orElse(now));
        }
        return true;
    }

    void forget(Path home) throws IOException {
        Files.deleteIfExists(surveyOf(home));
    }

    private Path surveyOf(Path home) {
        return folder.resolve(Folders.name(home) + ".json");
    }

    private static boolean isUntouched(Path home, Survey survey) {
        File top = home.toFile();
        return Folders.list(home).size() >= survey.topEntries()
                && survey.stamps().entrySet().stream()
                        .allMatch(each -> new File(top, each.getKey()).lastModified()
                                == each.getValue().modifiedEpochMillis());
    }

    /** Sizes do not tell of a lost link. */
    private static boolean hasLost(Survey before, Survey now) {
        return now.topEntries() < before.topEntries()
                || before.stamps().entrySet().stream()
                        .anyMatch(each -> !now.stamps().containsKey(each.getKey())
                                || now.stamps().get(each.getKey()).entries()
                                        < each.getValue().entries());
    }

    /** What was added meanwhile, such as Python's caches, may go again. */
    private static Survey renewed(Survey before, Survey now) {
        Map<String, Stamp> stamps = new TreeMap<>(before.stamps());
        stamps.replaceAll((path, stamp) -> new Stamp(now.stamps().get(path).modifiedEpochMillis(), stamp.entries()));
        return new Survey(before.topEntries(), stamps);
    }

    private static void stamp(Path home, Path within, Map<String, Stamp> stamps) {
        for (Path entry : Folders.list(within)) {
            boolean isFolder = Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
            if (isFolder || (within.endsWith("bin") && !Files.isSymbolicLink(entry))) {
                stamps.put(home.relativize(entry).toString(), Stamp.of(entry));
            }
            if (isFolder) {
                stamp(home, entry, stamps);
            }
        }
    }
}
