package io.jenkins.plugins.gpuci.engine.toolchain.net;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.DaemonThreads;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills a file from a server: in pieces over several connections where it allows, resuming whatever breaks off. */
final class Transfer {
    private static final int CONNECTIONS = 4;
    private static final long PIECE_BYTES = 4 << 20;
    private static final long UNSTATED_LIMIT_BYTES = 32_000_000_000L;
    private static final long UNKNOWN = Long.MAX_VALUE;
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d{1,18})-\\d+/(\\d{1,18})");

    private final Archive archive;
    private final Transport transport;
    private final Progress progress;
    private final GrowingFile file;
    private final LongConsumer received;
    private final ExecutorService connections =
            Executors.newFixedThreadPool(CONNECTIONS, DaemonThreads.named("download"));

    private volatile long size = UNKNOWN;
    private volatile boolean inPieces;

    Transfer(Archive archive, Transport transport, Progress progress, GrowingFile file, LongConsumer received) {
        this.archive = archive;
        this.transport = transport;
        this.progress = progress;
        this.file = file;
        this.received = received;
    }

    /** The answer for the first piece tells the size, and whether there can be other pieces. */
    void start() {
        schedule(0);
    }

    synchronized void stop() {
        connections.shutdownNow();
    }

    private synchronized void schedule(long start) {
        if (connections.isShutdown()) {
            return;
        }
        connections.execute(() -> {
            try {
                fetch(start);
            } catch (IOException e) {
                file.fail(e);
            } catch (UncheckedIOException e) {
                file.fail(e.getCause());
            } catch (InterruptedException | RuntimeException e) {
                file.fail(new IOException("The download of " + archive.name() + " ended: " + e, e));
            }
        });
    }

    private void fetch(long start) throws IOException, InterruptedException {
        Retries retries = new Retries(archive.url(), progress);
        byte[] buffer = new byte[1 << 17];
        long position = start;
        while (position < end(start)) {
            long last = (size == UNKNOWN && position == 0 ? PIECE_BYTES : end(start)) - 1;
            String range = "bytes=" + position + "-" + (last == UNKNOWN - 1 ? "" : last);
            try (Transport.Response response = transport.get(archive.url(), range)) {
                retries.check(response);
                response.body().skipNBytes(position - accept(response, position));
                while (position < end(start)) {
                    int wanted = (int) Math.min(buffer.length, end(start) - position);
                    int count = response.body().read(buffer, 0, wanted);
                    if (count < 0) {
                        endOfBody(position);
                    } else {
                        write(position, buffer, count);
                        position += count;
                        retries.advanced(count);
                    }
                }
            } catch (IOException e) {
                retries.failed(e);
            }
        }
    }

    private long end(long start) {
        return inPieces ? Math.min(size, start + PIECE_BYTES) : size;
    }

    /** Learns what a response tells about the file, and returns the position at which its body starts. */
    private long accept(Transport.Response response, long position) throws GpuCiException {
        if (response.status() == 200) {
            String length = response.headers().getOrDefault("content-length", "");
            boolean html = response.headers().getOrDefault("content-type", "").startsWith("text/html");
            if (html && !length.equals(String.valueOf(archive.size()))) {
                throw new Unavailable(archive.url() + " is an HTML page, not an archive: check the mirror");
            }
            if (length.matches("\\d{1,18}")) {
                learnSize(Long.parseLong(length));
            }
            return 0;
        }
        Matcher range = CONTENT_RANGE.matcher(response.headers().getOrDefault("content-range", ""));
        if (!range.matches() || Long.parseLong(range.group(1)) > position) {
            throw new Unavailable(archive.url() + " answered with another range than was asked for");
        }
        boolean first = size == UNKNOWN && position == 0;
        learnSize(Long.parseLong(range.group(2)));
        if (first) {
            inPieces = true;
            for (long start = PIECE_BYTES; start < size; start += PIECE_BYTES) {
                schedule(start);
            }
        }
        return Long.parseLong(range.group(1));
    }

    private void learnSize(long seen) throws GpuCiException {
        long expected = Objects.requireNonNullElse(archive.size(), size);
        if (expected != UNKNOWN && seen != expected) {
            throw new WrongContents(
                    archive,
                    archive.url() + " has " + seen + " bytes where " + expected
                            + " were expected, so its checksum cannot be right. Replace the mirror's copy.");
        }
        requireWithinLimit(seen);
        size = seen;
        file.endsAt(seen);
    }

    private void endOfBody(long position) throws IOException {
        if (size != UNKNOWN || position < archive.knownSize()) {
            throw new EOFException("the connection was cut");
        }
        learnSize(position);
    }

    private void requireWithinLimit(long bytes) throws GpuCiException {
        long limit = Objects.requireNonNullElse(archive.size(), UNSTATED_LIMIT_BYTES);
        if (bytes > limit) {
            throw new GpuCiException(archive.url() + " is larger than the " + Sizes.format(limit)
                    + " allowed for it. Check the mirror.");
        }
    }

    private void write(long position, byte[] buffer, int count) throws GpuCiException {
        requireWithinLimit(position + count);
        try {
            file.write(position, buffer, count);
        } catch (IOException e) {
            // Unchecked, to pass the retry: asking the server again does not mend a disk.
            throw new UncheckedIOException(e);
        }
        received.accept(count);
    }
}
