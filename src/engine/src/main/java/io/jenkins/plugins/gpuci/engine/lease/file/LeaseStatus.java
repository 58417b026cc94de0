package io.jenkins.plugins.gpuci.engine.lease.file;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Crowding;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.process.Leftovers;
import io.jenkins.plugins.gpuci.engine.host.process.ProcessTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** One look at a machine's cards and at who waits for them, longest first. It writes nothing, and ends no process. */
public record LeaseStatus(List<CardHolding> cards, List<Requester> waiting) {
    public enum State {
        FREE,
        LEASED,
        /** Its holder was killed, and the next request will end the processes that it left. */
        ABANDONED,
        /** Processes in no lease of this folder take too much of its memory for it to be leased. */
        FULL,
        FAULTY
    }

    /**
     * @param holder null unless it is leased
     * @param leaseProcesses what its last lease started and is still running, on the card or not
     * @param occupancy null where the driver does not say
     */
    public record CardHolding(
            Card card,
            State state,
            @CheckForNull Requester holder,
            List<String> leaseProcesses,
            @CheckForNull Occupancy occupancy) {}

    /** @param home the folder that the processes share */
    public static LeaseStatus read(Path home, Host host, List<Card> cards) throws IOException, InterruptedException {
        CardLocks locks = CardLocks.in(home, host);
        Map<String, Occupancy> occupancies = Probe.occupancies(host, cards);
        List<CardHolding> all = new ArrayList<>();
        for (Card card : cards) {
            all.add(
                    card.id() == null
                            ? new CardHolding(card, State.FAULTY, null, List.of(), null)
                            : statusOf(card, locks.outermost(card), occupancies.get(card.id())));
        }
        List<Requester> waiting = new ArrayList<>();
        for (Path file : Notices.ofWaiters(locks.folder()).standing()) {
            Requester.in(file).ifPresent(waiting::add);
        }
        waiting.sort(Comparator.comparingLong(Requester::sinceEpochMillis));
        return new LeaseStatus(all, waiting);
    }

    private static CardHolding statusOf(Card card, CardLock lock, @CheckForNull Occupancy occupancy)
            throws IOException {
        List<String> processes = lock.mark()
                .map(mark -> new Leftovers(ProcessTable.local(), mark).find())
                .orElse(List.of());
        if (lock.isHeld()) {
            return new CardHolding(card, State.LEASED, lock.holder().orElse(null), processes, occupancy);
        }
        State state;
        if (!card.usable()) {
            state = State.FAULTY;
        } else if (!processes.isEmpty()) {
            state = State.ABANDONED;
        } else {
            boolean full = occupancy != null && occupancy.crowding(card, List.of()) == Crowding.FULL;
            state = full ? State.FULL : State.FREE;
        }
        return new CardHolding(card, state, null, processes, occupancy);
    }
}
