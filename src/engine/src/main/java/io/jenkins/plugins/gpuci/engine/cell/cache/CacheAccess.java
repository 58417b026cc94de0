package io.jenkins.plugins.gpuci.engine.cell.cache;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import java.io.Serializable;

/**
 * What a build may do with the caches.
 *
 * @param storage the fleet's, or null
 * @param writesStorage false if its login is one that only reads
 * @param fork whether it builds a fork's code, which reads what others have cached and leaves nothing for them
 */
public record CacheAccess(@CheckForNull RemoteStorage storage, boolean writesStorage, boolean fork)
        implements Serializable {
    public static final CacheAccess LOCAL = new CacheAccess(null, true, false);
}
