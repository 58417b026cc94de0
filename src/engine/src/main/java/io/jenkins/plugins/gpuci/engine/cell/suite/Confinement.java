package io.jenkins.plugins.gpuci.engine.cell.suite;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.inventory.OpenClDrivers;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import io.jenkins.plugins.gpuci.engine.card.vendors.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Keeps tests from the cards and the OpenCL drivers that their lease does not give them.
 *
 * @param inCell whether they are a cell's, which with no lease see no card
 */
public record Confinement(BuildSite site, boolean inCell) {
    private static final String WAY_OUT = "GPU_CI_TESTS_SEE_ALL";

    public Map<String, String> variables() throws IOException, InterruptedException {
        if (isOff()) {
            return new TreeMap<>();
        }
        Optional<CardVendor> vendor =
                CardVendors.owning(new LeaseInEffect(site.host().environment()));
        return vendor.isPresent() ? onlyTheDriversOf(vendor.get()) : closedMasks();
    }

    /** What the numbers in a test's own mask are to count. Empty if they are left to count the machine's cards. */
    public Optional<LeaseMasks> masks() throws GpuCiException {
        if (isOff()) {
            return Optional.empty();
        }
        return site.holdsCards()
                ? LeaseMasks.in(site.host())
                : Optional.of(closedMasks().keySet())
                        .filter(masks -> !masks.isEmpty())
                        .map(LeaseMasks::closing);
    }

    private boolean isOff() {
        return site.host().variable(WAY_OUT).filter(Boolean::parseBoolean).isPresent();
    }

    private Map<String, String> closedMasks() {
        return inCell && !site.holdsCards() ? LeaseEnvironment.closing(site.host()) : new TreeMap<>();
    }

    /** A toolchain's own driver, such as PoCL, was asked for. A container has drivers that the agent cannot list. */
    private Map<String, String> onlyTheDriversOf(CardVendor vendor) throws IOException, InterruptedException {
        Map<String, String> variables = new TreeMap<>();
        Host host = site.host();
        boolean asked = site.toolchain(Kind.OPENCL)
                .flatMap(loader -> host.variable(OpenClDrivers.FOLDER).filter(path -> path.startsWith(loader.home())))
                .isPresent();
        OpenClDrivers drivers = host.os() == Os.LINUX && !asked ? OpenClDrivers.of(host) : OpenClDrivers.NONE;
        if (drivers.libraries().isEmpty() || site.isInContainer()) {
            return variables;
        }
        List<String> own = drivers.ofVendor(vendor);
        Path folder = site.scratch("opencl-" + Sha256.of(own.toString()).substring(0, 12));
        // The folder must exist even if it registers nothing.
        Map<Path, String> files = new HashMap<>(Map.of(folder.resolve("README"), "The OpenCL drivers of a lease.\n"));
        own.forEach(library -> files.put(folder.resolve(own.indexOf(library) + ".icd"), library + "\n"));
        site.write(files);
        // Older loaders put nothing between the folder and a file's name.
        variables.put(OpenClDrivers.FOLDER, folder + "/");
        // Jenkins cannot remove a variable of the agent's own process.
        host.variable(OpenClDrivers.LIBRARIES)
                .ifPresent(
                        all -> variables.put(OpenClDrivers.LIBRARIES, own.isEmpty() ? "none" : String.join(":", own)));
        return variables;
    }
}
