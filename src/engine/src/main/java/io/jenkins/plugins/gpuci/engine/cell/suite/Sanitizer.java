package io.jenkins.plugins.gpuci.engine.cell.suite;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** NVIDIA's compute-sanitizer, with one of its tools. */
public record Sanitizer(String program, String tool) {
    private static final List<String> TOOLS = List.of("memcheck", "racecheck", "initcheck", "synccheck");

    /** The tool that a value of {@code sanitize} asks for, if any. */
    public static Optional<String> toolNamed(String sanitize) throws GpuCiException {
        String name = sanitize == null ? "" : sanitize.strip().toLowerCase(Locale.ROOT);
        if (name.isEmpty() || name.equals("false")) {
            return Optional.empty();
        }
        if (name.equals("true")) {
            return Optional.of(TOOLS.get(0));
        }
        if (!TOOLS.contains(name)) {
            throw new GpuCiException(
                    "sanitize takes one of " + String.join(", ", TOOLS) + ", or true, not '" + sanitize + "'.");
        }
        return Optional.of(name);
    }

    /**
     * Empty if the options ask for none.
     *
     * @param toolkit one that was installed for its sanitizer, or null for the enclosing one
     */
    public static Optional<Sanitizer> of(TestOptions options, String toolkit, Host host) throws GpuCiException {
        Optional<String> tool = toolNamed(options.sanitize());
        return tool.isEmpty() ? Optional.empty() : Optional.of(of(tool.get(), toolkit, host));
    }

    public boolean isMissingAt(BuildSite site) {
        return !site.dryRun() && !new File(program).exists();
    }

    private static Sanitizer of(String tool, String toolkit, Host host) throws GpuCiException {
        Optional<String> cuda =
                host.variable(Kind.CUDA.versionVariable()).flatMap(version -> host.variable(Kind.CUDA.homeVariable()));
        boolean rocm = host.variable(Kind.ROCM.versionVariable()).isPresent();
        boolean otherCards = CardVendors.owning(new LeaseInEffect(host.environment()))
                .filter(vendor -> vendor != CardVendors.compiledForBy(Kind.CUDA.id()))
                .isPresent();
        if (otherCards || (rocm && cuda.isEmpty())) {
            throw new GpuCiException("sanitize cannot check ROCm programs or use AMD's cards:"
                    + " compute-sanitizer is for CUDA on NVIDIA's. Leave it out here.");
        }
        if (cuda.isEmpty()) {
            throw new GpuCiException(
                    "sanitize needs CUDA, which has compute-sanitizer. Call runCtest inside withCuda.");
        }
        if (host.os() == Os.WINDOWS) {
            throw new GpuCiException("sanitize starts each test through /bin/sh, and so cannot be used on Windows.");
        }
        return new Sanitizer((toolkit == null ? cuda.get() : toolkit) + "/bin/compute-sanitizer", tool);
    }
}
