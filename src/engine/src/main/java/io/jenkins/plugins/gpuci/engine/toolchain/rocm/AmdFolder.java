package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.List;

/**
 * The table of the folders in which AMD has published ROCm since 7.10. The sources are TheRock's release notes and the
 * addresses that other projects pin. A release past its end is sought where the last one is.
 */
record AmdFolder(String url, Version from, Version before) {
    private static final Version NO_END = Version.of(Integer.MAX_VALUE);

    /** 7.13 is spread over two of them. */
    static final List<AmdFolder> TARBALLS = List.of(
            new AmdFolder("https://repo.amd.com/rocm/tarball/", AmdTarballs.FIRST, Version.of(7, 14)),
            new AmdFolder("https://repo.amd.com/rocm/tarball-multi-arch/", Version.of(7, 13), Version.of(10)),
            new AmdFolder("https://stable.repo.amd.com/rocm/core/tarball/", Version.of(10), NO_END));

    static final List<AmdFolder> REPOSITORIES = List.of(
            new AmdFolder("https://repo.amd.com/rocm/packages-multi-arch/", Version.of(7, 14), Version.of(10)),
            new AmdFolder("https://stable.repo.amd.com/rocm/core/packages/", Version.of(10), NO_END));

    /** Whether it could hold a release that a version includes. */
    boolean mayHold(Version wanted) {
        return wanted.includes(from) || wanted.compareTo(from) >= 0 && wanted.compareTo(before) < 0;
    }

    /** The last part of its address, with the slash. */
    String name() {
        return url.substring(url.lastIndexOf('/', url.length() - 2) + 1);
    }
}
