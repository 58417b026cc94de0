package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.architecture.Release;
import io.jenkins.plugins.gpuci.engine.architecture.Targets;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.List;

/** Which releases of ROCm can compile for which cards. */
final class RocmArchitectures {
    private RocmArchitectures() {}

    static boolean supports(Version release, List<String> architectures) {
        return Targets.compiledBy(new Release(release.part(0), release.part(1)), architectures);
    }

    static void require(Version release, ToolchainRequest request) throws AmdReleases.Unsuitable {
        if (!supports(release, request.architectures())) {
            throw new AmdReleases.Unsuitable("its ROCm " + release + " cannot compile for architecture "
                    + String.join(" and ", request.architectures()));
        }
    }
}
