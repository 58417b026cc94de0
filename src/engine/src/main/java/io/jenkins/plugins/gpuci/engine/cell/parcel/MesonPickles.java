package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Changes the paths in the Python pickles that hold what Meson configured, its tests included. */
final class MesonPickles {
    private static final int PROTO = 0x80;
    private static final int SHORT_TEXT = 0x8c;
    private static final int TEXT = 'X';
    private static final int FRAME = 0x95;

    private MesonPickles() {}

    static void follow(Path buildFolder, Moves moves) throws IOException {
        for (Path file : Folders.list(buildFolder.resolve("meson-private"))) {
            if (Folders.name(file).matches(".*\\.(dat|dump)") && Files.isRegularFile(file)) {
                try {
                    Edits.ofBytes(file, bytes -> isPickle(bytes) ? rewrite(bytes, moves) : bytes);
                } catch (BufferUnderflowException | IllegalArgumentException unreadable) {
                    throw new GpuCiException("Cannot move " + file + ", which is not as Meson writes it."
                            + " Name it in leaveBehind, or give the two agents the same root.");
                }
            }
        }
    }

    private static boolean isPickle(byte[] bytes) {
        return bytes.length > 0 && Byte.toUnsignedInt(bytes[0]) == PROTO;
    }

    /** Frames state their lengths and are optional, so they are dropped. */
    private static byte[] rewrite(byte[] pickle, Moves moves) {
        ByteBuffer in = ByteBuffer.wrap(pickle).order(ByteOrder.LITTLE_ENDIAN);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        while (in.hasRemaining()) {
            int start = in.position();
            int opcode = Byte.toUnsignedInt(in.get());
            int length = lengthOfArgument(opcode, in);
            int argument = in.position();
            in.position(argument + Math.max(0, length));
            if (opcode == SHORT_TEXT || opcode == TEXT) {
                byte[] text =
                        RawText.bytes(moves.apply(RawText.of(Arrays.copyOfRange(pickle, argument, in.position()))));
                out.write(TEXT);
                out.writeBytes(ByteBuffer.allocate(Integer.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(text.length)
                        .array());
                out.writeBytes(text);
            } else if (opcode != FRAME) {
                out.write(pickle, start, in.position() - start);
            }
        }
        return out.toByteArray();
    }

    /** For protocols 2 to 5, as Python's {@code pickletools} lists them. It reads past a length that the argument states. */
    private static int lengthOfArgument(int opcode, ByteBuffer in) {
        return switch (opcode) {
            case 'K', 'h', 'q', PROTO, 0x82 -> 1;
            case 'M', 0x83 -> 2;
            case 'J', 'j', 'r', 0x84 -> 4;
            case 'G', FRAME -> 8;
            case 'C', 'U', 0x8a, SHORT_TEXT -> Byte.toUnsignedInt(in.get());
            case 'B', 'T', 0x8b, TEXT -> in.getInt();
            case 0x8d, 0x8e, 0x96 -> (int) in.getLong();
            case 'c' -> lengthOfTwoLines(in.slice());
            default -> 0;
        };
    }

    private static int lengthOfTwoLines(ByteBuffer rest) {
        int lines = 0;
        while (lines < 2) {
            lines += rest.get() == '\n' ? 1 : 0;
        }
        return rest.position();
    }
}
