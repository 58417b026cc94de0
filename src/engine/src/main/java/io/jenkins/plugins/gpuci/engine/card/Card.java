package io.jenkins.plugins.gpuci.engine.card;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * What a build can lease: a whole card, a MIG slice or an AMD partition. Whatever could not be read is null.
 *
 * @param id the same from every agent that sees this card
 * @param arch the compiler's target, such as {@code sm_90} or {@code gfx90a}
 * @param migProfile such as {@code 3g.40gb}, on a MIG slice
 * @param busId the PCI address of the physical card, which its slices and partitions share
 * @param fault why the card must not be used
 * @param traits null in a lease that was saved without them
 */
public record Card(
        Vendor vendor,
        String id,
        String model,
        String arch,
        Integer memoryMiB,
        String driverVersion,
        String migProfile,
        String busId,
        Access access,
        String fault,
        Set<Trait> traits)
        implements Serializable {

    public Card {
        Objects.requireNonNull(vendor);
        Objects.requireNonNull(access);
        id = ReportLimits.token(id);
        model = ReportLimits.text(model);
        arch = ReportLimits.token(arch);
        driverVersion = ReportLimits.token(driverVersion);
        migProfile = ReportLimits.text(migProfile);
        busId = ReportLimits.token(busId);
        fault = ReportLimits.text(fault);
        traits = traits == null ? Set.of() : Set.copyOf(traits);
    }

    /** A card with no traits. */
    public Card(
            Vendor vendor,
            String id,
            String model,
            String arch,
            Integer memoryMiB,
            String driverVersion,
            String migProfile,
            String busId,
            Access access,
            String fault) {
        this(vendor, id, model, arch, memoryMiB, driverVersion, migProfile, busId, access, fault, Set.of());
    }

    /** A card that the driver knows of but cannot describe. */
    public static Card unreadable(Vendor vendor, String id, String model, String busId, String fault) {
        return new Card(vendor, id, model, null, null, null, null, busId, Access.by(id), fault);
    }

    public boolean usable() {
        return fault == null && id != null;
    }

    public Card withFault(String reason) {
        return new Card(vendor, id, model, arch, memoryMiB, driverVersion, migProfile, busId, access, reason, traits);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public Card with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Card(vendor, id, model, arch, memoryMiB, driverVersion, migProfile, busId, access, fault, more);
    }

    public Card with(OtherMasks masks) {
        return with(new Access(access.selector(), access.deviceFiles(), access.groups(), masks, access.slurm()));
    }

    public Card with(SlurmGrant slurm) {
        return with(new Access(access.selector(), access.deviceFiles(), access.groups(), access.otherMasks(), slurm));
    }

    private Card with(Access other) {
        return new Card(vendor, id, model, arch, memoryMiB, driverVersion, migProfile, busId, other, fault, traits);
    }

    /** Whether this is a display chip on a node that has better to offer, even if that is busy or faulty now. */
    public boolean standsBackAmong(List<Card> cards) {
        return has(Trait.INTEGRATED) && cards.stream().anyMatch(other -> !other.has(Trait.INTEGRATED));
    }

    /** A name for people, such as {@code NVIDIA H200 MIG 1g.18gb}. */
    public String displayName() {
        String name = model != null ? model : vendor + " " + Objects.requireNonNullElse(arch, "card");
        return migProfile == null ? name : name + " MIG " + migProfile;
    }
}
