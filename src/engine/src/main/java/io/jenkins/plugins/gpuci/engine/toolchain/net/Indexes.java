package io.jenkins.plugins.gpuci.engine.toolchain.net;

import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPInputStream;

/** Reads the small files that say what a source has. */
public record Indexes(Transport transport, Progress progress) {
    private static final int LIMIT_BYTES = 32_000_000;

    /** The text at an address, unpacked if that ends in {@code .gz}. */
    public String read(String url) throws IOException, InterruptedException {
        byte[] bytes = fetch(url);
        if (url.endsWith(".gz")) {
            try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
                bytes = in.readNBytes(LIMIT_BYTES + 1);
            } catch (IOException e) {
                throw notAnIndex(url, new String(bytes, StandardCharsets.UTF_8));
            }
        }
        return Texts.withoutByteOrderMark(new String(withinLimit(url, bytes), StandardCharsets.UTF_8));
    }

    /** Asks how large a file is that no index lists. */
    public Archive describe(String url) throws IOException, InterruptedException {
        Retries retries = new Retries(url, progress);
        while (true) {
            try (Transport.Response response = transport.get(url, "bytes=0-0")) {
                retries.check(response);
                String size = response.headers()
                        .getOrDefault(response.status() == 200 ? "content-length" : "content-range", "")
                        .replaceFirst(".*/", "");
                return Archive.at(url, size.matches("\\d{1,18}") ? Long.valueOf(size) : null, null);
            } catch (IOException e) {
                retries.failed(e);
            }
        }
    }

    /** The failure for an answer that cannot be read as the index that was expected. */
    public static Unavailable notAnIndex(String url, String text) {
        return new Unavailable(
                text.stripLeading().startsWith("<")
                        ? url
                                + " is an HTML page, not an index: check the mirror's address, and whether a proxy wants a login"
                        : url + " is not a readable index: check the mirror");
    }

    private byte[] fetch(String url) throws IOException, InterruptedException {
        Retries retries = new Retries(url, progress);
        while (true) {
            try (Transport.Response response = transport.get(url, "")) {
                retries.check(response);
                byte[] bytes = withinLimit(url, readUpToLimit(response.body(), retries));
                String length = Integer.toString(bytes.length);
                if (!response.headers().getOrDefault("content-length", length).equals(length)) {
                    throw new EOFException("the connection was cut");
                }
                return bytes;
            } catch (IOException e) {
                retries.failed(e);
            }
        }
    }

    private static byte[] readUpToLimit(InputStream body, Retries retries) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] buffer = new byte[1 << 16];
        for (int count; all.size() <= LIMIT_BYTES && (count = body.read(buffer)) >= 0; ) {
            all.write(buffer, 0, count);
            retries.received(count);
        }
        return all.toByteArray();
    }

    private static byte[] withinLimit(String url, byte[] bytes) throws Unavailable {
        if (bytes.length > LIMIT_BYTES) {
            throw new Unavailable(url + " is larger than the " + Sizes.format(LIMIT_BYTES) + " allowed for an index");
        }
        return bytes;
    }
}
