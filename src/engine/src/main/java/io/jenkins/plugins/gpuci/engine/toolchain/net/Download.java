package io.jenkins.plugins.gpuci.engine.toolchain.net;

import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.LongConsumer;

/** An archive on its way into a file. It can be read while it arrives, but trusted only after {@link #verify}. */
public final class Download implements Closeable {
    private final Archive archive;
    private final Path path;
    private final GrowingFile file;
    private final Transfer transfer;
    private final MessageDigest digest = Sha256.digest();
    private long position;

    /** @param received told of each run of bytes as it arrives */
    public Download(Archive archive, Path path, Transport transport, Progress progress, LongConsumer received)
            throws IOException {
        this.archive = archive;
        this.path = path;
        file = new GrowingFile(path);
        transfer = new Transfer(archive, transport, progress, file, received);
        transfer.start();
    }

    public Path path() {
        return path;
    }

    /** The bytes not read so far. Closing the stream leaves the download running. */
    public InputStream stream() {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] bytes, int offset, int count) throws IOException {
                try {
                    return next(bytes, offset, count);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException("The download of " + archive.name() + " was interrupted");
                }
            }
        };
    }

    private synchronized int next(byte[] bytes, int offset, int count) throws IOException, InterruptedException {
        int read = file.read(position, bytes, offset, count);
        if (read > 0) {
            digest.update(bytes, offset, read);
            position += read;
        }
        return read;
    }

    /** Waits for the rest, checks the checksum if there is one, and returns the archive as it was seen. Call it once. */
    public synchronized Archive verify() throws IOException {
        stream().transferTo(OutputStream.nullOutputStream());
        String seen = HexFormat.of().formatHex(digest.digest());
        String expected = archive.sha256();
        if (expected != null && !expected.equals(seen)) {
            throw new WrongContents(
                    archive,
                    "Wrong checksum for " + archive.url() + ": expected SHA-256 " + expected + " but got " + seen
                            + ". Replace the mirror's copy, or correct the pinned checksum.");
        }
        return new Archive(archive.name(), archive.url(), position, seen);
    }

    /** Ends the transfer, and fails whoever is reading. Any thread may call it. */
    public void stop() {
        file.fail(new InterruptedIOException("The download of " + archive.name() + " was stopped"));
        transfer.stop();
    }

    @Override
    public void close() throws IOException {
        stop();
        file.close();
    }
}
