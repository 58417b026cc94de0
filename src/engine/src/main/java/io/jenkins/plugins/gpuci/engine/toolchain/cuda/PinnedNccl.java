package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NVIDIA publishes no checksums for NCCL, so the archives that an administrator has pinned stand in for its index. */
record PinnedNccl(SourceContext context, String base) {
    static final String FOLDER = "redist/nccl/";

    LibraryArchive newest(WantedLibrary wanted, int cudaMajor) throws IOException, InterruptedException {
        if (context.platform().os() != Os.LINUX || context.platform() == Platform.LINUX_AARCH64) {
            throw new Unavailable("there is no NCCL for " + context.platform().id());
        }
        String ending = "_" + (context.platform().isArm() ? "aarch64" : "x86_64") + ".txz";
        Pattern name = Pattern.compile(
                "nccl_(\\d{1,3}\\.\\d{1,3}\\.\\d{1,3})-\\d+\\+cuda" + cudaMajor + "\\.\\d+" + Pattern.quote(ending));
        TreeMap<Version, String> pinned = new TreeMap<>();
        context.settings().checksums().keySet().stream()
                .map(name::matcher)
                .filter(Matcher::matches)
                .forEach(match -> pinned.put(Version.leading(match.group(1)).orElseThrow(), match.group()));
        Version release = pinned.descendingKeySet().stream()
                .filter(wanted::includes)
                .findFirst()
                .orElseThrow(() -> new NvidiaLibraries.NotBuilt("NVIDIA publishes no checksum of " + wanted
                        + ": add conda-forge to the sources, or pin that of an archive named like nccl_X.Y.Z-1+cuda"
                        + cudaMajor + ".N" + ending));
        Archive archive = context.indexes().describe(base + "v" + release + "/" + pinned.get(release));
        return new LibraryArchive(CudaLibrary.NCCL, release, archive, cudaMajor);
    }
}
