package io.jenkins.plugins.gpuci.engine.cell.parcel;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Json;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** A parcel as one file: a tar under Zstandard, whose first entry is the {@link PackingList}. */
record ParcelArchive(Path folder) {
    private static final int BUFFER_BYTES = 1 << 17;

    /** 128 MB, off the heap. Test programs repeat each other's code, megabytes apart. */
    private static final int WINDOW_BITS = 27;

    /**
     * What was unpacked.
     *
     * @param links yet to be made, so that no entry was written through one
     * @param folders their times, to be set once nothing more is put in them
     */
    record Extracted(PackingList listed, Map<Path, String> links, Map<Path, FileTime> folders) {}

    /** Beside the workspace, which is emptied while the archive waits. */
    static ParcelArchive at(BuildSite site) {
        return new ParcelArchive(site.scratch("parcel"));
    }

    Path file() {
        return folder.resolve("parcel.tar.zst");
    }

    void write(PackingList listed, Path workspace, List<Path> entries) throws IOException {
        Files.createDirectories(folder);
        try (var zstd = new ZstdOutputStreamNoFinalizer(Files.newOutputStream(file()));
                var tar = new TarArchiveOutputStream(new BufferedOutputStream(zstd, BUFFER_BYTES), "UTF-8")) {
            zstd.setLong(WINDOW_BITS).setChecksum(true);
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
            byte[] json = Json.MAPPER.writeValueAsBytes(listed);
            TarArchiveEntry first = new TarArchiveEntry("packing-list.json");
            first.setSize(json.length);
            tar.putArchiveEntry(first);
            tar.write(json);
            tar.closeArchiveEntry();
            for (Path path : entries) {
                TarArchiveEntry entry = describe(path, workspace);
                tar.putArchiveEntry(entry);
                if (entry.getSize() > 0) {
                    Files.copy(path, tar);
                }
                tar.closeArchiveEntry();
            }
        }
    }

    private static TarArchiveEntry describe(Path path, Path workspace) throws IOException {
        String name = EntryNames.of(workspace, path);
        if (Files.isSymbolicLink(path)) {
            TarArchiveEntry link = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
            link.setLinkName(Folders.slashed(EntryNames.targetOf(path, workspace)));
            return link;
        }
        boolean isFolder = Files.isDirectory(path);
        TarArchiveEntry entry = new TarArchiveEntry(isFolder ? name + "/" : name);
        entry.setSize(isFolder ? 0 : Files.size(path));
        entry.setLastModifiedTime(Files.getLastModifiedTime(path));
        entry.setMode(Modes.of(path));
        return entry;
    }

    Extracted extract(Path workspace) throws IOException {
        try (var zstd = new ZstdInputStreamNoFinalizer(Files.newInputStream(file()));
                var tar = new TarArchiveInputStream(new BufferedInputStream(zstd, BUFFER_BYTES), "UTF-8")) {
            tar.getNextEntry();
            Extracted contents = new Extracted(
                    Json.MAPPER.readValue(tar.readAllBytes(), PackingList.class),
                    new LinkedHashMap<>(),
                    new LinkedHashMap<>());
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path path = EntryNames.inside(workspace, entry.getName());
                if (entry.isSymbolicLink()) {
                    contents.links().put(path, entry.getLinkName());
                } else if (entry.isDirectory()) {
                    Modes.set(Files.createDirectory(path), entry.getMode() | Modes.OWNER_ALL);
                    contents.folders().put(path, entry.getLastModifiedTime());
                } else {
                    Files.copy(tar, path);
                    Files.setLastModifiedTime(path, entry.getLastModifiedTime());
                    Modes.set(path, entry.getMode());
                }
            }
            return contents;
        }
    }
}
