package io.jenkins.plugins.gpuci.engine.card;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How much of a card's memory is taken, and by what.
 *
 * @param occupants largest first; none on an idle card, and perhaps not all, since a container sees only its own
 */
public record Occupancy(int usedMiB, List<Occupant> occupants) implements Serializable {
    /** Recorded desktops take 211 to 702 MiB. */
    private static final int DESKTOP_MIB = 1024;

    private static final int NAMED_LIMIT = 3;

    public Occupancy {
        usedMiB = Math.max(usedMiB, 0);
        occupants = ReportLimits.list(occupants.stream()
                .sorted(Comparator.comparingInt(Occupant::knownMiB).reversed())
                .toList());
    }

    public static boolean isIdle(long takenMiB) {
        return takenMiB <= DESKTOP_MIB;
    }

    /** While the card has holders, whatever may be theirs is taken to be. */
    public Crowding crowding(Card card, Collection<String> marksOfItsHolders) {
        long taken = marksOfItsHolders.isEmpty()
                ? usedMiB
                : occupants.stream()
                        .filter(occupant -> occupant.isKnownToBeOutside(marksOfItsHolders))
                        .mapToLong(Occupant::knownMiB)
                        .sum();
        if (isIdle(taken)) {
            return Crowding.IDLE;
        }
        return card.memoryMiB() != null && 2 * taken > card.memoryMiB() ? Crowding.FULL : Crowding.IN_USE;
    }

    /** As in {@code python (pid 4242) holds 79000 MiB}. */
    public String describe() {
        if (occupants.isEmpty()) {
            return "processes that cannot be seen from here hold " + usedMiB + " MiB";
        }
        List<Occupant> named = occupants.subList(0, Math.min(occupants.size(), NAMED_LIMIT));
        if (named.stream().anyMatch(occupant -> occupant.memoryMiB() == null)) {
            return named.stream().map(Occupant::displayName).collect(Collectors.joining(", "))
                    + (occupants.size() > named.size() ? " and others" : "")
                    + (occupants.size() == 1 ? " holds " : " hold ") + usedMiB + " MiB";
        }
        long rest = usedMiB - named.stream().mapToLong(Occupant::knownMiB).sum();
        return named.stream()
                        .map(occupant -> occupant.displayName() + " holds " + occupant.memoryMiB() + " MiB")
                        .collect(Collectors.joining(", "))
                + (isIdle(rest) ? "" : ", and others hold " + rest + " MiB");
    }
}
