package io.jenkins.plugins.gpuci.engine.card.spi;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.architecture.Release;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All that differs between the vendors of cards. A method that takes cards is given only this vendor's. */
public interface CardVendor {
    /**
     * @param toolchain the id of the kind that compiles for its cards
     * @param masks the variables that hide its cards
     * @param targets a regular expression for its cards' targets
     * @param labels one for the labels that only its cards can have
     * @param openClDrivers one for a part of the name of its OpenCL library
     */
    record Vocabulary(
            Vendor vendor, String toolchain, List<String> masks, String targets, String labels, String openClDrivers) {}

    /**
     * @param offered what the agent's own masks leave
     * @param onHost whether the host may have such cards at all, even if they are not this agent's
     */
    record Findings(Detection offered, boolean onHost) {}

    /** Reads how hard cards work. It is called on several threads, and only {@link #sample} may wait for a driver. */
    interface Meter {
        long INTERVAL_MILLIS = 500;

        /** Replaces the cards that are read, and returns those whose memory only {@link #occupancy} can tell. */
        List<Card> watch(Host host, List<Card> cards);

        void sample();

        default void stop() {}
    }

    Vocabulary vocabulary();

    /** Whether the host has a program of this vendor's that a machine without its cards would not. */
    default boolean isInstalled(Host host) {
        return false;
    }

    /** Whether a program on the host might find such a card. It asks no driver. */
    boolean mayBeOn(Host host);

    /**
     * Never fails: what goes wrong is a named problem.
     *
     * @param besideAnother whether another vendor {@link #isInstalled}
     */
    Findings probe(VendorTools tools, boolean besideAnother) throws InterruptedException;

    /** By card id, without the cards of which nothing is known. */
    Map<String, Occupancy> occupancy(VendorTools tools, List<Card> cards) throws InterruptedException;

    Meter meter(Consumer<CardSample> sink);

    /** What listings of processes call a card. Empty if they cannot tell its processes from another card's. */
    Optional<String> placeOf(Card card);

    /** Lists every card of the host many times a second, until the sink answers false or the driver tells no more. */
    void listProcesses(Host host, Predicate<ProcessListing> sink) throws IOException, InterruptedException;

    /** Whether any of these cards refuses a second process. */
    default boolean takesOneProcess(VendorTools tools, List<String> cardIds) throws IOException, InterruptedException {
        return false;
    }

    /** Those beyond what every card gets for its model, target and memory. */
    default Stream<String> labels(Card card) {
        return Stream.empty();
    }

    /** The masks that show a build these cards alone. */
    Map<String, String> masks(List<Card> cards);

    /** The arguments that pass these cards to {@code docker run}, as a shell takes them. */
    Stream<String> dockerFlags(List<Card> cards);

    /** Whether a lease is of this vendor's cards. */
    boolean owns(LeaseInEffect lease);

    /** The masks of its own lease that name each card. */
    List<String> namingMasks(LeaseInEffect lease);

    /** Those that number the cards which another mask has left. */
    default List<String> countingMasks(LeaseInEffect lease) {
        return List.of();
    }

    /** What a container needs beyond a lease's own flags. It is asked whatever the lease, and outside any. */
    List<String> containerFlags(LeaseInEffect lease, boolean podman);

    /** The variables that must differ inside such a container. */
    default Map<String, String> containerVariables(LeaseInEffect lease) {
        return Map.of();
    }

    /** The releases of its toolchain that are known here. */
    List<Release> releases();

    /** The targets of its cards that are known here, such as {@code sm_90}. */
    List<String> knownTargets();

    boolean canTarget(Release release, String arch);
}
