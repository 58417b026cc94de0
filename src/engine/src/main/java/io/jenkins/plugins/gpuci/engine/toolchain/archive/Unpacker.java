package io.jenkins.plugins.gpuci.engine.toolchain.archive;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ar.ArArchiveEntry;
import org.apache.commons.compress.archivers.ar.ArArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.tukaani.xz.XZInputStream;

/** Unpacks tar, zip and Debian archives in bounded memory. */
public record Unpacker(Host host) {
    private static final long LIMIT_ALLOWANCE_BYTES = 100_000_000;
    private static final long LIMIT_RATIO = 200;
    private static final long LIMIT_BYTES = 100_000_000_000L;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int OWNER_EXECUTE = 0100;
    private static final int XZ_MEMORY_LIMIT_KIB = 80 << 10;
    private static final int LINK_LIMIT_BYTES = 4096;

    /** XZ for Java keeps a dictionary of up to 64 MB on the heap for each archive. */
    private static final Semaphore XZ_IN_HEAP = new Semaphore(2);

    /** Unpacks a tar or Debian archive as it arrives. */
    public Unpacked unpack(Archive archive, InputStream in, Path folder) throws IOException, InterruptedException {
        EntryWriter writer = writer(archive, folder);
        InputStream buffered = new BufferedInputStream(in, BUFFER_BYTES);
        if (archive.name().endsWith(".deb")) {
            readDeb(archive, buffered, writer);
        } else {
            readCompressedTar(archive.name(), buffered, writer, false);
        }
        return writer.result();
    }

    /** A zip's table of contents comes last, so it must be whole. */
    public Unpacked unzip(Archive archive, Path file, Path folder) throws IOException {
        EntryWriter writer = writer(archive, folder);
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
                try (InputStream content = zip.getInputStream(entry)) {
                    if (entry.isDirectory()) {
                        writer.directory(entry.getName());
                    } else if (entry.isUnixSymlink()) {
                        String target = new String(content.readNBytes(LINK_LIMIT_BYTES), StandardCharsets.UTF_8);
                        writer.symbolicLink(entry.getName(), target, false);
                    } else {
                        boolean executable = (entry.getUnixMode() & OWNER_EXECUTE) != 0;
                        writer.file(entry.getName(), entry.getSize(), executable, content);
                    }
                }
            }
        }
        return writer.result();
    }

    private static EntryWriter writer(Archive archive, Path folder) throws IOException {
        long size = Math.min(Objects.requireNonNullElse(archive.size(), LIMIT_BYTES), LIMIT_BYTES);
        long limit = Math.min(LIMIT_ALLOWANCE_BYTES + LIMIT_RATIO * size, LIMIT_BYTES);
        return new EntryWriter(archive.name(), Files.createDirectories(folder), limit);
    }

    private void readDeb(Archive archive, InputStream in, EntryWriter writer) throws IOException, InterruptedException {
        try (ArArchiveInputStream members = new ArArchiveInputStream(in)) {
            for (ArArchiveEntry member = members.getNextEntry(); member != null; member = members.getNextEntry()) {
                if (member.getName().startsWith("data.tar")) {
                    readCompressedTar(member.getName(), members, writer, true);
                    return;
                }
            }
        }
        throw new RefusedArchive(archive.name(), "it is not a Debian package");
    }

    private void readCompressedTar(String name, InputStream in, EntryWriter writer, boolean rooted)
            throws IOException, InterruptedException {
        switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "tar" -> readTar(in, writer, rooted);
            case "gz" -> readTar(new GZIPInputStream(in, BUFFER_BYTES), writer, rooted);
            case "zst" -> readTar(new ZstdInputStreamNoFinalizer(in), writer, rooted);
            case "xz", "txz" -> readXzTar(in, writer, rooted);
            default -> throw new RefusedArchive(name, "its format is not supported");
        }
    }

    /** Decompression sets the pace of an install, and the xz program does it much faster than Java. */
    private void readXzTar(InputStream in, EntryWriter writer, boolean rooted)
            throws IOException, InterruptedException {
        Optional<Path> xz = host.which("xz");
        if (xz.isPresent()) {
            readTar(new XzProgram(xz.get(), in), writer, rooted);
            return;
        }
        XZ_IN_HEAP.acquire();
        try {
            readTar(new XZInputStream(in, XZ_MEMORY_LIMIT_KIB), writer, rooted);
        } finally {
            XZ_IN_HEAP.release();
        }
    }

    private static void readTar(InputStream in, EntryWriter writer, boolean rooted) throws IOException {
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new BufferedInputStream(in, BUFFER_BYTES), StandardCharsets.UTF_8.name())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isSymbolicLink()) {
                    writer.symbolicLink(entry.getName(), entry.getLinkName(), rooted);
                } else if (entry.isLink()) {
                    writer.hardLink(entry.getName(), entry.getLinkName());
                } else if (entry.isDirectory()) {
                    writer.directory(entry.getName());
                } else if (entry.isCharacterDevice() || entry.isBlockDevice() || entry.isFIFO()) {
                    writer.special(entry.getName());
                } else {
                    writer.file(entry.getName(), entry.getRealSize(), (entry.getMode() & OWNER_EXECUTE) != 0, tar);
                }
            }
        }
    }
}
