package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Machines and requests for the scheduler's tests. */
public final class Fleets {
    record Anywhere() implements LeaseRequest.NodeFilter {
        @Override
        public boolean allows(String node) {
            return true;
        }
    }

    private static final AtomicLong CLOCK = new AtomicLong();

    private Fleets() {}

    public static Card card(String id, int gigabytes) {
        return new Card(
                Vendor.NVIDIA,
                id,
                "Model " + gigabytes,
                "sm_80",
                gigabytes * 1024,
                "580.65.06",
                null,
                null,
                Access.by(id),
                null);
    }

    public static Card amd(String id, String selector, int minor) {
        var access = new Access(selector, List.of("/dev/kfd", "/dev/dri/renderD" + minor), List.of(44, 109));
        return new Card(Vendor.AMD, id, null, "gfx942", 24560, null, null, null, access, null);
    }

    /** Its cards are called a0, a1 and so on for a machine called a. */
    static Machine machine(String name, int... gigabytes) {
        return machine(
                name,
                1,
                IntStream.range(0, gigabytes.length)
                        .mapToObj(i -> card(name + i, gigabytes[i]))
                        .toList());
    }

    static Machine machine(String name, int sharing, List<Card> cards) {
        return new Machine(name, cards, Set.of(name), sharing);
    }

    static LeaseRequest queued(String id, String label, int count, String... enclosing) throws GpuCiException {
        return new LeaseRequest(
                id,
                "job#1",
                Need.of(label, count),
                new Anywhere(),
                CLOCK.incrementAndGet(),
                inside(enclosing),
                false,
                false);
    }

    static LeaseRequest on(String node, String id, int count, String... enclosing) throws GpuCiException {
        return new LeaseRequest(
                id,
                "job#1",
                Need.of(null, count),
                new LeaseRequest.OnNode(node),
                CLOCK.incrementAndGet(),
                inside(enclosing),
                false,
                false);
    }

    static LeaseRequest cell(String id, int count) throws GpuCiException {
        Need need = count == 0 ? Need.NONE : Need.of(null, count);
        return new LeaseRequest(
                id, "job#1", need, new Anywhere(), CLOCK.incrementAndGet(), Enclosure.NONE, true, false);
    }

    static LeaseRequest leasingLater(String id) throws GpuCiException {
        return new LeaseRequest(
                id, "job#1", Need.of(null, 1), new Anywhere(), CLOCK.incrementAndGet(), Enclosure.NONE, false, true);
    }

    static Enclosure inside(String... leases) {
        return new Enclosure(List.of(leases), List.of());
    }

    static LeaseRequest within(Enclosure enclosure, LeaseRequest request) {
        return new LeaseRequest(
                request.id(),
                request.owner(),
                request.need(),
                request.placement(),
                request.since(),
                enclosure,
                request.cell(),
                request.leasesLater());
    }
}
