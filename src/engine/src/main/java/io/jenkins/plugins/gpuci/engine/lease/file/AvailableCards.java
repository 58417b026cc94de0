package io.jenkins.plugins.gpuci.engine.lease.file;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Crowding;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.vendors.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** One look at which cards a request could take now, and at what keeps it from those that nobody holds. */
final class AvailableCards {
    private final Set<Card> free = new HashSet<>();
    private final Map<Card, Integer> inUseMiB = new HashMap<>();
    private final Map<Card, String> obstacles = new LinkedHashMap<>();

    /** Notes the card if nobody holds it, after ending the processes of a holder that was killed. */
    void inspect(Card card, CardLock lock, Consumer<String> log) throws IOException {
        Optional<ExclusiveLock> acquired = lock.tryAcquire();
        if (acquired.isEmpty()) {
            return;
        }
        try {
            List<String> survivors = lock.mark()
                    .map(mark -> FileLease.endLeftovers(mark, "an earlier lease", log))
                    .orElse(List.of());
            if (survivors.isEmpty()) {
                lock.forgetMark();
                free.add(card);
            } else {
                obstacles.put(card, "an earlier lease left " + String.join(", ", survivors));
            }
        } finally {
            acquired.get().close();
        }
    }

    /** Asks the driver what is on those of the cards that are free. */
    void weigh(Host host, List<Card> cards) throws InterruptedException {
        List<Card> asked = cards.stream().filter(free::contains).toList();
        Map<String, Occupancy> occupancies = Probe.occupancies(host, asked);
        for (Card card : asked) {
            Occupancy occupancy = occupancies.get(card.id());
            Crowding crowding = occupancy == null ? Crowding.IDLE : occupancy.crowding(card, List.of());
            if (crowding == Crowding.FULL) {
                free.remove(card);
                obstacles.put(card, occupancy.describe());
            } else if (crowding == Crowding.IN_USE) {
                inUseMiB.put(card, occupancy.usedMiB());
            }
        }
    }

    /** Idle cards first, and then the emptiest. None if there are too few. */
    List<Card> choose(Machine machine, Need need) {
        return machine.choose(need, free::contains, card -> inUseMiB.getOrDefault(card, 0));
    }

    Set<Card> obstructed() {
        return obstacles.keySet();
    }

    List<String> obstacles() {
        return obstacles.entrySet().stream()
                .map(obstacle -> obstacle.getValue() + " on " + LeaseEnvironment.describe(List.of(obstacle.getKey())))
                .toList();
    }
}
