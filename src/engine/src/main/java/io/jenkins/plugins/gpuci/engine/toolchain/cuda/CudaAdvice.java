package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.architecture.CudaReleases;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.PreinstalledFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the mismatches that nvcc and the CUDA runtime report only obscurely. */
record CudaAdvice(Toolchain cuda, Host host) {

    List<String> warnings(List<Card> cards) throws InterruptedException {
        List<String> compiler = host.os() == Os.WINDOWS
                ? visualStudio().stream().toList()
                : new NvccHostCompiler(cuda, host).warnings();
        return Stream.concat(compiler.stream(), driver(cards).stream()).toList();
    }

    private Optional<String> driver(List<Card> cards) {
        int major = Version.leading(cuda.version()).orElseThrow().part(0);
        return CudaReleases.minimumDriver(major).flatMap(minimum -> cards.stream()
                .filter(card -> card.vendor() == Vendor.NVIDIA)
                .filter(card -> CudaReleases.driverBranch(card.driverVersion()).orElse(minimum) < minimum)
                .findFirst()
                .map(card -> "CUDA " + cuda.version() + " needs driver " + minimum + " or newer, and this machine has "
                        + card.driverVersion() + ": kernels will compile but not run. Update the driver,"
                        + " ask for an older CUDA, or choose an agent labelled runs-cuda-" + major + "."));
    }

    /** Toolset 14.40 is compiler 1940. Only a developer prompt says which is in use. */
    private Optional<String> visualStudio() {
        return limit(cuda, "_MSC_VER >= 19(\\d\\d)\\s*#error").flatMap(first -> host.variable("VCToolsVersion")
                .flatMap(Version::leading)
                .filter(toolset -> toolset.isAtLeast(14, first))
                .map(toolset -> "CUDA " + cuda.version() + " supports MSVC toolsets before 14." + first
                        + ", and this one is " + toolset + ": nvcc will refuse it."
                        + " Select an older toolset, or ask for a newer CUDA."));
    }

    /** Read from the header that enforces it, so that it is right for releases yet to come. */
    static Optional<Integer> limit(Toolchain cuda, String regex) {
        return PreinstalledFinder.search(Path.of(cuda.home(), "include/crt/host_config.h"), regex)
                .map(Integer::valueOf);
    }
}
