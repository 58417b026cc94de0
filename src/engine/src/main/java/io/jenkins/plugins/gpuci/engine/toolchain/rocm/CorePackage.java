package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of a package from 7.14 on. A library with kernels is split: {@code amdrocm-blas-host7.14}, one {@code
 * amdrocm-blas7.14-gfx942} for each card, and {@code amdrocm-blas7.14}, which depends on all of those.
 *
 * @param group such as {@code blas}
 * @param role {@code -dev}, {@code -host} or empty
 * @param card empty if it is not for one
 */
record CorePackage(String group, String role, String card) {
    private static final Pattern NAME =
            Pattern.compile("amdrocm-([a-z0-9-]+?)(-dev|-host|)\\d+\\.\\d+(?:-(gfx\\w+?))?(?:_.*)?");

    /** @param name a package's or its file's. Those that name no release only point at the newest, and are not read. */
    static Optional<CorePackage> parse(String name) {
        return Optional.of(NAME.matcher(name))
                .filter(Matcher::matches)
                .map(parts ->
                        new CorePackage(parts.group(1), parts.group(2), parts.group(3) == null ? "" : parts.group(3)));
    }

    boolean isOfSplitGroup() {
        return isForOneCard() || role.equals("-host");
    }

    boolean isForOneCard() {
        return !card.isEmpty();
    }
}
