package io.jenkins.plugins.gpuci.engine.lease;

import static io.jenkins.plugins.gpuci.engine.lease.Fleets.cell;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.machine;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.on;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.queued;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class OverflowTest {
    final SimulatedNodeAccess agents = new SimulatedNodeAccess(9, node -> 9);
    final Scheduler scheduler = agents.scheduler;
    final Map<String, Obstacle> heldBack = new HashMap<>();

    /** A cluster that takes everything, and names each agent after its request. */
    List<String> allocate() {
        List<String> accepted = new ArrayList<>();
        scheduler.allocate(new Allocator() {
            String proposed;

            @Override
            public Optional<Allocation> propose(LeaseRequest request, int priority) {
                proposed = request.id();
                return Optional.of(new Allocation(
                        proposed + "-agent",
                        proposed,
                        request.owner(),
                        request.need().count()));
            }

            @Override
            public void accept() {
                accepted.add(proposed);
            }

            @Override
            public void holdBack(LeaseRequest request, Obstacle limit) {
                heldBack.put(request.id(), limit);
            }
        });
        return accepted;
    }

    void limit(int cards) {
        scheduler.follow(new SharingRules(Map.of("job", cards), Map.of()));
    }

    @Test
    void onlyWhatTheFleetHasNoOfferForIsAllocatedAndOnlyOnce() throws Exception {
        scheduler.put(machine("a", 8));
        scheduler.enqueue(queued("first", null, 1));
        scheduler.enqueue(queued("second", null, 1));
        scheduler.enqueue(on("a", "there", 1));

        assertThat(allocate()).containsExactly("second");
        assertThat(allocate()).isEmpty();
    }

    @Test
    void prioritiesGoFirstAndProjectsTakeTurns() throws Exception {
        scheduler.follow(new SharingRules(Map.of(), Map.of("urgent", 10)));
        scheduler.enqueue(cell("big-1", 1).ownedBy("big#1"));
        scheduler.enqueue(queued("big-2", null, 1).ownedBy("big#1"));
        scheduler.enqueue(cell("small", 1).ownedBy("small#1"));
        scheduler.enqueue(cell("urgent", 1).ownedBy("urgent#1"));

        assertThat(allocate()).containsExactly("urgent", "big-1", "small", "big-2");
    }

    @Test
    void anAllocationCountsFromItsOrderUntilItIsGivenBack() throws Exception {
        limit(1);
        scheduler.enqueue(queued("first", null, 1));
        scheduler.enqueue(queued("second", null, 1));
        assertThat(allocate()).containsExactly("first");
        assertThat(heldBack.get("second").why()).startsWith("the rule for job allows 1 card");

        scheduler.refuse("first", new CancellationException());
        scheduler.put(machine("a", 8));
        agents.start("second");
        assertThat(scheduler.leases()).isEmpty();
        assertThat(allocate()).isEmpty();

        scheduler.deallocate("first-agent");
        agents.start("second");
        assertThat(scheduler.lease("second")).isPresent();
    }

    @Test
    void aLeaseInAnAllocationIsNotCountedAgain() throws Exception {
        limit(2);
        scheduler.enqueue(cell("cell", 1));
        allocate();
        scheduler.admit("cell");
        scheduler.put(machine("cell-agent", 8));
        scheduler.enqueue(on("cell-agent", "tests", 1));
        agents.answer();
        scheduler.enqueue(queued("second", null, 1));
        scheduler.enqueue(queued("third", null, 1));

        assertThat(scheduler.lease("tests")).isPresent();
        assertThat(allocate()).containsExactly("second");

        scheduler.deallocate("cell-agent");
        scheduler.release("tests");
        scheduler.release("cell");
        scheduler.remove("cell-agent");
        scheduler.enqueue(queued("fourth", null, 1));
        assertThat(allocate()).containsExactly("third");
    }

    @Test
    void aCellThatCompilesInTheFleetKeepsItsPartOfTheLimit() throws Exception {
        limit(1);
        scheduler.admit(cell("compiling", 1));
        scheduler.enqueue(cell("next", 1));
        scheduler.enqueue(cell("cardless", 0));

        assertThat(allocate()).containsExactly("cardless");
    }

    @Test
    void smallRequestsDoNotStarveALargeOne() throws Exception {
        limit(2);
        scheduler.enqueue(queued("running", null, 1));
        allocate();
        scheduler.enqueue(queued("large", null, 2));
        scheduler.enqueue(queued("small", null, 1));
        assertThat(allocate()).isEmpty();

        scheduler.refuse("running", new CancellationException());
        scheduler.deallocate("running-agent");

        assertThat(allocate()).containsExactly("large");
    }

    @Test
    void anAllocationFollowsItsJobsMove() throws Exception {
        scheduler.enqueue(queued("first", null, 1));
        allocate();
        scheduler.move("job", "folder/job", new SharingRules(Map.of("folder", 1), Map.of()));
        scheduler.enqueue(queued("second", null, 1).ownedBy("folder/other#1"));

        assertThat(scheduler.allocationOn("first-agent").orElseThrow().owner()).isEqualTo("folder/job#1");
        assertThat(allocate()).isEmpty();
    }
}
