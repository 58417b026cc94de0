package io.jenkins.plugins.gpuci.engine.toolchain.model;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.host.Names;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an administrator decides about toolchains. Start from {@link #defaults}.
 *
 * @param sources tried in this order
 * @param checksums SHA-256 by archive name, as the log shows both, for archives whose vendor publishes none
 * @param storeLimitBytes 0 for no limit
 * @param hipInstallerAllowed whether the HIP SDK installer may run, which needs Administrator on Windows
 */
public record ToolchainSettings(
        List<Source> sources,
        Map<MirrorKind, Mirror> mirrors,
        @CheckForNull ProxyServer proxy,
        Map<String, String> checksums,
        long storeLimitBytes,
        boolean hipInstallerAllowed)
        implements Serializable {

    public ToolchainSettings {
        sources = new ArrayList<>(sources.isEmpty() ? List.of(Source.SYSTEM, Source.VENDOR) : sources);
        mirrors = new LinkedHashMap<>(mirrors);
        checksums = new TreeMap<>(checksums);
        checksums.replaceAll((name, sha256) -> Names.clean(sha256));
    }

    public static ToolchainSettings defaults() {
        return new ToolchainSettings(List.of(), Map.of(), null, Map.of(), 0, false);
    }

    /** An empty list means the default order. */
    public ToolchainSettings withSources(List<Source> order) {
        return new ToolchainSettings(order, mirrors, proxy, checksums, storeLimitBytes, hipInstallerAllowed);
    }

    public ToolchainSettings withMirror(MirrorKind kind, Mirror mirror) {
        Map<MirrorKind, Mirror> all = new LinkedHashMap<>(mirrors);
        all.put(kind, mirror);
        return new ToolchainSettings(sources, all, proxy, checksums, storeLimitBytes, hipInstallerAllowed);
    }

    public ToolchainSettings withProxy(@CheckForNull ProxyServer server) {
        return new ToolchainSettings(sources, mirrors, server, checksums, storeLimitBytes, hipInstallerAllowed);
    }

    public ToolchainSettings withChecksums(Map<String, String> pinned) {
        return new ToolchainSettings(sources, mirrors, proxy, pinned, storeLimitBytes, hipInstallerAllowed);
    }

    public ToolchainSettings withStoreLimit(long bytes) {
        return new ToolchainSettings(sources, mirrors, proxy, checksums, bytes, hipInstallerAllowed);
    }

    public ToolchainSettings withHipInstaller(boolean allowed) {
        return new ToolchainSettings(sources, mirrors, proxy, checksums, storeLimitBytes, allowed);
    }
}
