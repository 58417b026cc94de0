package io.jenkins.plugins.gpuci.engine.cell.parcel;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/** The hashes by which Ninja's log tells that a command has changed. Their constants are those of the published algorithms. */
enum NinjaHash {
    /** MurmurHash64A, up to Ninja 1.12. */
    MURMUR {
        @Override
        long of(ByteBuffer command) {
            long factor = 0xc6a4a7935bd1e995L;
            long hash = 0xdecafbaddecafbadL ^ command.limit() * factor;
            while (command.remaining() >= Long.BYTES) {
                long word = command.getLong() * factor;
                hash = (hash ^ (word ^ word >>> 47) * factor) * factor;
            }
            if (command.hasRemaining()) {
                for (int shift = 0; command.hasRemaining(); shift += Byte.SIZE) {
                    hash ^= Byte.toUnsignedLong(command.get()) << shift;
                }
                hash *= factor;
            }
            hash = (hash ^ hash >>> 47) * factor;
            return hash ^ hash >>> 47;
        }
    },

    /** The first rapidhash, from Ninja 1.13. */
    RAPID {
        @Override
        long of(ByteBuffer command) {
            long[] secret = {0x2d358dccaa6c78a5L, 0x8bb84b93962eacc9L, 0x4b33a62ed433d4a3L};
            int length = command.limit();
            long seed = 0xbdd89aa982704029L;
            seed ^= fold(seed ^ secret[0], secret[1]) ^ length;
            if (length > 48) {
                long[] lanes = {seed, seed, seed};
                while (command.remaining() >= 48) {
                    for (int lane = 0; lane < lanes.length; lane++) {
                        lanes[lane] = fold(command.getLong() ^ secret[lane], command.getLong() ^ lanes[lane]);
                    }
                }
                seed = lanes[0] ^ lanes[1] ^ lanes[2];
            }
            for (long salt = secret[1]; command.remaining() > 16; salt = 0) {
                seed = fold(command.getLong() ^ secret[2], command.getLong() ^ seed ^ salt);
            }
            long left = command.getLong(length - 16) ^ secret[1];
            long right = command.getLong(length - 8) ^ seed;
            return fold(left * right ^ secret[0] ^ length, highHalf(left, right) ^ secret[1]);
        }
    };

    /** rapidhash treats a shorter text in another way, which is left out: such a command is only run again. */
    static final int SHORTEST = 17;

    abstract long of(ByteBuffer command);

    static Optional<NinjaHash> ofLogThatBegins(String firstLine) {
        return switch (firstLine.strip()) {
            case "# ninja log v5", "# ninja log v6" -> Optional.of(MURMUR);
            case "# ninja log v7" -> Optional.of(RAPID);
            default -> Optional.empty();
        };
    }

    /** @param command as {@link RawText} */
    String asLogged(String command) {
        return Long.toHexString(of(ByteBuffer.wrap(RawText.bytes(command)).order(ByteOrder.LITTLE_ENDIAN)));
    }

    private static long fold(long left, long right) {
        return left * right ^ highHalf(left, right);
    }

    /** Of the unsigned product. */
    private static long highHalf(long left, long right) {
        return Math.multiplyHigh(left, right) + (left >> 63 & right) + (right >> 63 & left);
    }
}
