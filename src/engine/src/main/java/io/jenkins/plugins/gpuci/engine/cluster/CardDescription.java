package io.jenkins.plugins.gpuci.engine.cluster;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.architecture.CudaReleases;
import io.jenkins.plugins.gpuci.engine.card.architecture.CudaTarget;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import io.jenkins.plugins.gpuci.engine.host.Names;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A card as an administrator, or a node's labels, describe it. */
public final class CardDescription {
    private static final Pattern MEMORY = Pattern.compile("(\\d{1,7}(?:\\.\\d{1,3})?) *([mg])(?:i?b|i)?");

    private CardDescription() {}

    /**
     * @param memory such as {@code 80G}; it and the model may be null
     * @param driver needed where it decides which releases of the toolchain run
     */
    public static Card read(String model, String arch, String memory, String driver) throws GpuCiException {
        String target = Names.clean(Objects.requireNonNullElse(arch, ""));
        Vendor vendor = CardVendors.ALL.stream()
                .map(CardVendor::vocabulary)
                .filter(words -> target.matches(words.targets()))
                .map(CardVendor.Vocabulary::vendor)
                .findFirst()
                .orElseThrow(() -> new GpuCiException(
                        "A card's arch must be such as sm_90 or gfx90a, not " + Names.quote(target) + "."));
        if (CudaTarget.capabilityOf(target).isPresent()
                && CudaReleases.driverBranch(driver).isEmpty()) {
            throw new GpuCiException(
                    "A card of " + target + " needs its driver's version, such as 580, which decides the"
                            + " releases of CUDA that it runs.");
        }
        return new Card(vendor, null, model, target, mebibytes(memory), driver, null, null, Access.by(null), null);
    }

    /** @param profile such as {@code 1g.10gb}, or null for the whole card */
    public static Card sliced(Card card, String profile) {
        return new Card(
                card.vendor(),
                null,
                card.model(),
                card.arch(),
                card.memoryMiB(),
                card.driverVersion(),
                profile,
                null,
                card.access(),
                null);
    }

    /** Cards and Slurm both count in powers of two, whatever they call the unit. */
    public static Integer mebibytes(String memory) throws GpuCiException {
        if (memory == null) {
            return null;
        }
        Matcher size = MEMORY.matcher(Names.clean(memory));
        if (!size.matches()) {
            throw new GpuCiException(Names.quote(memory) + " is not an amount of memory. Write it as 80G or 512M.");
        }
        return (int) (Double.parseDouble(size.group(1)) * (size.group(2).equals("g") ? 1024 : 1));
    }
}
