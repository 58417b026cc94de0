package io.jenkins.plugins.gpuci.engine.toolchain.archive;

import io.jenkins.plugins.gpuci.engine.host.DaemonThreads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** A stream decompressed by the {@code xz} program. */
final class XzProgram extends InputStream {
    private final Process process;
    private final Thread feeder;

    XzProgram(Path xz, InputStream compressed) throws IOException {
        process = new ProcessBuilder(xz.toString(), "--decompress", "--stdout", "--threads=0").start();
        feeder = DaemonThreads.named("xz").newThread(() -> feed(compressed));
        feeder.start();
    }

    private void feed(InputStream compressed) {
        try (OutputStream in = process.getOutputStream()) {
            compressed.transferTo(in);
        } catch (IOException e) {
            // Either xz has ended, or the download has failed and will say why when it is verified.
            process.toHandle().destroy();
        }
    }

    @Override
    public int read() throws IOException {
        return checked(process.getInputStream().read());
    }

    @Override
    public int read(byte[] bytes, int offset, int count) throws IOException {
        return checked(process.getInputStream().read(bytes, offset, count));
    }

    private int checked(int result) throws IOException {
        if (result < 0 && process.onExit().join().exitValue() != 0) {
            throw new IOException(new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8).strip());
        }
        return result;
    }

    @Override
    public void close() {
        feeder.interrupt();
        process.destroy();
    }
}
