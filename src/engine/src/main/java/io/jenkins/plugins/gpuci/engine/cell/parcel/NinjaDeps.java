package io.jenkins.plugins.gpuci.engine.cell.parcel;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Ninja's binary record of the headers that each output was made from. Its paths are {@link RawText}. */
final class NinjaDeps {
    static final String FILE = ".ninja_deps";

    /** The signature and a version. */
    private static final int HEADER_BYTES = 16;

    private NinjaDeps() {}

    static List<String> pathsIn(byte[] log) {
        List<String> paths = new ArrayList<>();
        rewrite(log, path -> {
            paths.add(path);
            return path;
        });
        return paths;
    }

    /** Records refer to a path by its number, so only the path's own changes. One that is cut short is dropped, as Ninja does. */
    static byte[] rewrite(byte[] log, UnaryOperator<String> moved) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteBuffer in = ByteBuffer.wrap(log).order(ByteOrder.LITTLE_ENDIAN);
        int at = Math.min(HEADER_BYTES, log.length);
        out.write(log, 0, at);
        while (at + Integer.BYTES <= log.length) {
            boolean isPath = in.getInt(at) >= 0;
            int size = in.getInt(at) & Integer.MAX_VALUE;
            int start = at + Integer.BYTES;
            if (size < Integer.BYTES || size > log.length - start) {
                break;
            }
            if (isPath) {
                int checksumAt = start + size - Integer.BYTES;
                String path =
                        RawText.of(Arrays.copyOfRange(log, start, checksumAt)).replace("\0", "");
                out.writeBytes(pathRecord(RawText.bytes(moved.apply(path)), in.getInt(checksumAt)));
            } else {
                out.write(log, at, Integer.BYTES + size);
            }
            at = start + size;
        }
        return out.toByteArray();
    }

    private static byte[] pathRecord(byte[] path, int checksum) {
        int padded = (path.length + Integer.BYTES - 1) / Integer.BYTES * Integer.BYTES;
        return ByteBuffer.allocate(padded + 2 * Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(padded + Integer.BYTES)
                .put(Arrays.copyOf(path, padded))
                .putInt(checksum)
                .array();
    }
}
