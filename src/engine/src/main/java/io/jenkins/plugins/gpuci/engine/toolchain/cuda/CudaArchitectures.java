package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.architecture.Release;
import io.jenkins.plugins.gpuci.engine.architecture.Targets;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.List;

/** Which releases of CUDA can compile for which cards. */
final class CudaArchitectures {
    private CudaArchitectures() {}

    static boolean supports(Version release, List<String> architectures) {
        return Targets.compiledBy(new Release(release.part(0), release.part(1)), architectures);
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
}
