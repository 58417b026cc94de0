package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.gpu.CudaSupport;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Installations;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the mismatches that nvcc and the CUDA runtime report only obscurely. */
public record CudaAdvice(Toolchain cuda, Host host) {
    private static final Duration DEADLINE = Duration.ofSeconds(10);

    public List<String> warnings(List<Card> cards) throws InterruptedException {
        Optional<String> compiler = host.os() == Os.WINDOWS ? visualStudio() : hostCompiler();
        return Stream.concat(compiler.stream(), driver(cards).stream()).toList();
    }

    private Optional<String> driver(List<Card> cards) {
        int major = Version.leading(cuda.version()).orElseThrow().part(0);
        return CudaSupport.minimumDriver(major).flatMap(minimum -> cards.stream()
                .filter(card -> CudaSupport.driverBranch(card).orElse(minimum) < minimum)
                .findFirst()
                .map(card -> "CUDA " + cuda.version() + " needs driver " + minimum + " or newer, and this machine has "
                        + card.driverVersion() + ": kernels will compile but not run. Update the driver,"
                        + " ask for an older CUDA, or choose an agent labelled runs-cuda-" + major + "."));
    }

    private Optional<String> hostCompiler() throws InterruptedException {
        String name = host.variable("CUDAHOSTCXX")
                .or(() -> host.variable("NVCC_CCBIN"))
                .orElse("gcc");
        boolean clang = name.substring(name.lastIndexOf('/') + 1).contains("clang");
        Optional<Integer> newest =
                clang ? limit("__clang_major__ >= (\\d+)").map(first -> first - 1) : limit("__GNUC__ > (\\d+)");
        if (newest.isEmpty()) {
            return Optional.empty();
        }
        String family = clang ? "Clang " : "GCC ";
        return majorVersion(name)
                .filter(major -> major > newest.get())
                .map(major -> "CUDA " + cuda.version() + " supports " + family + "up to " + newest.get() + ", and "
                        + name
                        + " is " + family + major + ": nvcc will refuse it. Set CUDAHOSTCXX to an older compiler,"
                        + " or ask for a newer CUDA.");
    }

    /** Toolset 14.40 is compiler 1940. Only a developer prompt says which is in use. */
    private Optional<String> visualStudio() {
        return limit("_MSC_VER >= 19(\\d\\d)\\s*#error").flatMap(first -> host.variable("VCToolsVersion")
                .flatMap(Version::leading)
                .filter(toolset -> toolset.isAtLeast(14, first))
                .map(toolset -> "CUDA " + cuda.version() + " supports MSVC toolsets before 14." + first
                        + ", and this one is " + toolset + ": nvcc will refuse it."
                        + " Select an older toolset, or ask for a newer CUDA."));
    }

    /** Read from the header that enforces it, so that it is right for releases yet to come. */
    private Optional<Integer> limit(String regex) {
        return Installations.search(Path.of(cuda.home(), "include/crt/host_config.h"), regex)
                .map(Integer::valueOf);
    }

    private Optional<Integer> majorVersion(String compiler) throws InterruptedException {
        String program = host.which(compiler).map(Path::toString).orElse(compiler);
        try {
            Command.Result result = new Command(List.of(program, "-dumpversion"), host.environment(), DEADLINE).run();
            return Version.leading(result.output()).map(version -> version.part(0));
        } catch (IOException missing) {
            // nvcc's own message for a missing compiler is clear.
            return Optional.empty();
        }
    }
}
