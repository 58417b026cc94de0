package io.jenkins.plugins.gpuci.engine.toolchain.store;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Parallel;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.host.Work;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.RefusedArchive;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Unpacked;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Unpacker;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Download;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The store's unpacked archives. Each is fetched and unpacked once, and known by its hash. */
public final class ArchiveCache {

    private static final String CONTENTS = "contents.json";
    private static final String FILES = "files";

    private final StagingFolder staging;
    private final Transport transport;
    private final Unpacker unpacker;
    private final Progress progress;
    private final AtomicLong received = new AtomicLong();
    private final Set<Download> downloads = ConcurrentHashMap.newKeySet();
    private final Map<String, Archive> seen = new ConcurrentHashMap<>();
    private final Map<Path, Contents> checked = new ConcurrentHashMap<>();

    record Contents(Archive archive, List<String> files, Map<String, String> links, long bytes) {
        boolean areIn(Path folder) {
            return files.stream().map(folder::resolve).allMatch(Files::exists) && Folders.size(folder) >= bytes;
        }
    }

    public ArchiveCache(StagingFolder staging, Transport transport, Unpacker unpacker, Progress progress) {
        this.staging = staging;
        this.transport = transport;
        this.unpacker = unpacker;
        this.progress = progress;
    }

    /** The contents of each archive, in the order given. Missing ones are fetched side by side. */
    public List<Unpacked> unpack(List<Archive> archives) throws IOException, InterruptedException {
        // The largest first, since it decides when the install ends.
        List<Archive> missing = missing(archives).stream()
                .sorted(Comparator.comparingLong(Archive::knownSize).reversed())
                .toList();
        List<Work<?>> jobs = new ArrayList<>();
        missing.forEach(archive -> jobs.add(() -> obtain(archive)));
        download(missing, jobs);

        List<Unpacked> contents = new ArrayList<>();
        for (Archive archive : archives) {
            contents.add(obtain(archive));
        }
        return contents;
    }

    /** The same cache, for archives that another program has downloaded already. */
    public ArchiveCache through(Transport files) {
        return new ArchiveCache(staging, files, unpacker, Progress.SILENT);
    }

    /** Those of some archives that are not here yet. The rest stay until the staging folder closes. */
    public List<Archive> missing(List<Archive> archives) throws IOException, InterruptedException {
        staging.use(archives.stream().map(this::place).toList());
        List<Archive> missing = new ArrayList<>();
        for (Archive archive : archives) {
            if (whole(place(archive)).isEmpty()) {
                missing.add(archive);
            }
        }
        return missing;
    }

    /** Downloads and verifies a file that is not kept, such as an installer. */
    public Path fetch(Archive archive) throws IOException, InterruptedException {
        Path file = Files.createDirectory(staging.newPlace()).resolve(archive.name());
        download(List.of(archive), List.of(() -> {
            try (Download download = start(archive, file)) {
                return verify(archive, download);
            }
        }));
        return file;
    }

    /** The archive with its size and hash filled in, if it has been through here. */
    public Archive asSeen(Archive archive) {
        Archive known = seen.getOrDefault(archive.url(), archive);
        return new Archive(archive.name(), archive.url(), known.size(), known.sha256());
    }

    private void download(List<Archive> archives, List<Work<?>> jobs) throws IOException, InterruptedException {
        if (archives.isEmpty()) {
            return;
        }
        long total = Archive.totalSize(archives);
        DiskSpace.of(staging.store().root()).require(total);
        progress.log("Downloading " + (archives.size() == 1 ? archives.get(0).name() : archives.size() + " archives")
                + (total > 0 ? " (" + Sizes.format(total) + ")" : ""));
        Set<String> reported = new HashSet<>();
        Runnable report = () -> {
            String amount = Sizes.format(received.get());
            if (reported.add(amount)) {
                progress.log("Downloaded " + amount + (total > 0 ? " of " + Sizes.format(total) : ""));
            }
        };
        // An interrupt does not reach a thread that waits for the xz program, but the end of its input does.
        Parallel.run(jobs, report, () -> downloads.forEach(Download::stop));
    }

    private Download start(Archive archive, Path file) throws IOException {
        Download download = new Download(archive, file, transport, progress, received::addAndGet);
        downloads.add(download);
        return download;
    }

    private Path place(Archive archive) {
        String key = Objects.requireNonNullElseGet(archive.sha256(), () -> "url-" + Sha256.of(archive.url()));
        return staging.store().root().resolve(Store.ARCHIVES).resolve(key);
    }

    static Optional<Contents> contents(Path place) throws IOException {
        return StoreJson.read(place.resolve(CONTENTS), Contents.class);
    }

    /** What spoils a toolchain may have reached the files that it shares with its archives. */
    private Optional<Contents> whole(Path place) throws IOException {
        Contents known = checked.get(place);
        Optional<Contents> whole = known != null
                ? Optional.of(known)
                : contents(place).filter(contents -> contents.areIn(place.resolve(FILES)));
        whole.ifPresent(contents -> checked.put(place, contents));
        return whole;
    }

    private Unpacked obtain(Archive archive) throws IOException, InterruptedException {
        Path place = place(archive);
        Runnable waiting = () -> progress.log("Waiting for another build that is fetching " + archive.name());
        // Not under the lock at first, whose file may be another user's.
        Optional<Contents> cached = whole(place);
        Contents contents = cached.isPresent()
                ? cached.get()
                : staging.store().locked(Store.item(place), waiting, () -> {
                    Optional<Contents> present = whole(place);
                    return present.isPresent() ? present.get() : add(archive, place);
                });
        checked.put(place, contents);
        seen.put(archive.url(), contents.archive());
        return new Unpacked(place.resolve(FILES), contents.files(), contents.links(), contents.bytes());
    }

    private Contents add(Archive archive, Path place) throws IOException, InterruptedException {
        Path staged = staging.newPlace();
        Path file = staging.newPlace();
        Contents contents;
        try (Download download = start(archive, file)) {
            contents = read(archive, download, staged.resolve(FILES));
        }
        Files.delete(file);
        StoreJson.write(staged.resolve(CONTENTS), contents);
        staging.replace(staged, place);
        return contents;
    }

    private Contents read(Archive archive, Download download, Path folder) throws IOException, InterruptedException {
        Archive verified = archive.name().endsWith(".zip") ? verify(archive, download) : null;
        Unpacked unpacked;
        try {
            unpacked = verified == null
                    ? unpacker.unpack(archive, download.stream(), folder)
                    : unpacker.unzip(verified, download.path(), folder);
        } catch (IOException | IllegalArgumentException e) {
            if (e instanceof RefusedArchive refused) {
                throw refused;
            }
            // A failed download or a wrong checksum is the real cause of an archive that cannot be read.
            if (verified == null && !DiskSpace.ranOut(e)) {
                download.verify();
            }
            throw new GpuCiException(
                    archive.name() + " could not be unpacked (" + e.getMessage() + "). Check the mirror's copy.", e);
        }
        return new Contents(
                verified == null ? verify(archive, download) : verified,
                unpacked.files(),
                unpacked.links(),
                unpacked.bytes());
    }

    private Archive verify(Archive archive, Download download) throws IOException {
        Archive verified = download.verify();
        if (archive.sha256() == null) {
            progress.log("No checksum is published or pinned for " + archive.name() + "; its SHA-256 is "
                    + verified.sha256());
        }
        seen.put(archive.url(), verified);
        return verified;
    }
}
