package io.jenkins.plugins.gpuci.engine.toolchain.net;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A file that several threads fill in any order while another reads it from the start. */
final class GrowingFile implements Closeable {
    // Not a channel, which an interrupt of any one thread would close for all.
    private final RandomAccessFile file;
    /** Stretches written beyond {@link #available}: end by start. */
    private final Map<Long, Long> ahead = new HashMap<>();

    private long available;
    private long length = Long.MAX_VALUE;
    private IOException failure;

    GrowingFile(Path path) throws IOException {
        file = new RandomAccessFile(path.toFile(), "rw");
    }

    synchronized void write(long position, byte[] bytes, int count) throws IOException {
        file.seek(position);
        file.write(bytes, 0, count);
        ahead.put(position, position + count);
        while (ahead.containsKey(available)) {
            available = ahead.remove(available);
            notifyAll();
        }
    }

    synchronized void endsAt(long size) {
        length = size;
        notifyAll();
    }

    synchronized void fail(IOException cause) {
        if (failure == null) {
            failure = cause;
        }
        notifyAll();
    }

    /** Waits for bytes at a position. Returns how many were read, or -1 at the end. */
    synchronized int read(long position, byte[] bytes, int offset, int count) throws IOException, InterruptedException {
        while (failure == null && position >= available && position < length) {
            wait();
        }
        if (failure != null) {
            throw failure;
        }
        if (position >= length) {
            return -1;
        }
        file.seek(position);
        return file.read(bytes, offset, (int) Math.min(count, available - position));
    }

    @Override
    public synchronized void close() throws IOException {

        file.close();
    }
}
