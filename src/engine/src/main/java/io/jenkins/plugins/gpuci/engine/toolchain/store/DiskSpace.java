package io.jenkins.plugins.gpuci.engine.toolchain.store;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Compares what a download needs with what the store's volume has. */
public record DiskSpace(Path store, long free) {
    /** Toolchains unpack to between two and fifteen times their size. The least refuses nothing that would fit. */
    private static final int LEAST_GROWTH = 2;

    private static final Pattern FULL = Pattern.compile("No space left|not enough space|Disk quota exceeded");

    /** Not through a {@code FileStore}, which needs the volume's mount point, and a chroot hides that. */
    public static DiskSpace of(Path store) {
        return new DiskSpace(store, store.toFile().getUsableSpace());
    }

    static boolean ranOut(Exception failure) {
        return FULL.matcher(String.valueOf(failure.getMessage())).find();
    }

    public void require(long downloadBytes) throws GpuCiException {
        long needed = downloadBytes * LEAST_GROWTH;
        if (needed > free) {
            throw tooLittle("at least " + Sizes.format(needed));
        }
    }

    /** The failure to report in place of one that a full disk caused. */
    public IOException explain(IOException failure) {
        return ranOut(failure) ? tooLittle("more than " + Sizes.format(free)) : failure;
    }

    private GpuCiException tooLittle(String need) {
        return new GpuCiException("Not enough disk space in " + store + ": the install needs " + need + " and "
                + Sizes.format(free) + " is free. Free some, prune the store or move it to a larger volume.");
    }
}
