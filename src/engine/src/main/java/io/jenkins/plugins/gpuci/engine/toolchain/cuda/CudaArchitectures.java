package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which releases of CUDA can compile for which cards. */
final class CudaArchitectures {
    /** As in {@code 60}, {@code sm_90a}, {@code 8.6} and {@code 75-real}. Words like {@code native} suit any release. */
    private static final Pattern NUMBER =
            Pattern.compile("(?:sm_?|compute_)?(\\d{1,2})\\.?(\\d)[af]?(?:-real|-virtual|\\+ptx)?");

    private static final Map<Integer, Version> ADDED_IN = Map.of(
            87, Version.of(11, 4),
            88, Version.of(13),
            89, Version.of(11, 8),
            90, Version.of(11, 8),
            100, Version.of(12, 8),
            101, Version.of(12, 8),
            103, Version.of(12, 9),
            120, Version.of(12, 8),
            121, Version.of(12, 9));

    private CudaArchitectures() {}

    static boolean supports(Version release, List<String> architectures) {
        return architectures.stream()
                .map(NUMBER::matcher)
                .filter(Matcher::matches)
                .allMatch(number -> supports(release, Integer.parseInt(number.group(1) + number.group(2))));
    }

    /** Those of some releases that support the request's architectures, and at least one. */
    static List<Version> supporting(List<Version> releases, ToolchainRequest request) throws Unavailable {
        List<Version> supporting = releases.stream()
                .filter(release -> supports(release, request.architectures()))
                .toList();
        if (supporting.isEmpty()) {
            throw new Unavailable("its CUDA " + request.version() + " cannot compile for architecture "
                    + String.join(" and ", request.architectures()));
        }
        return supporting;
    }

    private static boolean supports(Version release, int architecture) {
        int oldest = release.isAtLeast(13) ? 75 : release.isAtLeast(12) ? 50 : 35;
        Version added = ADDED_IN.getOrDefault(architecture, Version.of(architecture > 90 ? 13 : 0));
        boolean renamed = architecture == 101 && release.isAtLeast(13);
        return architecture >= oldest && release.compareTo(added) >= 0 && !renamed;
    }
}
