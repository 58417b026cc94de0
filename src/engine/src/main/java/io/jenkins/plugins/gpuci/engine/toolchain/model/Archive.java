package io.jenkins.plugins.gpuci.engine.toolchain.model;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import java.io.Serializable;
import java.util.Collection;
import java.util.Objects;

/**
 * A file that a toolchain is made from.
 *
 * @param name what the log and pinned checksums call it; its ending tells its format
 * @param size in bytes, or null until it is downloaded where the source does not say
 * @param sha256 null until it is downloaded where the source publishes none
 */
public record Archive(String name, String url, @CheckForNull Long size, @CheckForNull String sha256)
        implements Serializable {

    /** An archive named after the last part of its address. */
    public static Archive at(String url, @CheckForNull Long size, @CheckForNull String sha256) {
        return new Archive(url.substring(url.lastIndexOf('/') + 1), url, size, sha256);
    }

    public static long totalSize(Collection<Archive> archives) {
        return archives.stream().mapToLong(Archive::knownSize).sum();
    }

    /** The size, or 0 where it is unknown. */
    public long knownSize() {
        return Objects.requireNonNullElse(size, 0L);
    }
}
