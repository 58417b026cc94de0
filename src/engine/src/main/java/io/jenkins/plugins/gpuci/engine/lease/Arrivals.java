package io.jenkins.plugins.gpuci.engine.lease;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The cells that were sent to a node for its free cards, and have yet to ask for them. Anyone may take those cards
 * meanwhile. But they count for the cell's project, and others are sent elsewhere if they can be.
 */
final class Arrivals {
    private final Map<String, LeaseRequest> requests = new LinkedHashMap<>();
    private final Map<String, String> nodes = new LinkedHashMap<>();

    void add(LeaseRequest cell, String node) {
        requests.put(cell.id(), cell);
        nodes.put(cell.id(), node);
    }

    /** @return whether there was one with this id */
    boolean remove(String id) {
        nodes.remove(id);
        return requests.remove(id) != null;
    }

    /** Removes the cell that is asking with this request. A build's cells that need the same there are all alike. */
    Optional<LeaseRequest> removeMakerOf(LeaseRequest request) {
        Optional<LeaseRequest> maker = requests.values().stream()
                .filter(cell -> request.placement().equals(new LeaseRequest.OnNode(nodes.get(cell.id())))
                        && cell.owner().equals(request.owner())
                        && cell.need().equals(request.need()))
                .findFirst();
        maker.ifPresent(cell -> remove(cell.id()));
        return maker;
    }

    void move(String from, String to) {
        requests.replaceAll((id, cell) -> cell.ownedBy(Owners.moved(cell.owner(), from, to)));
    }

    Collection<LeaseRequest> requests() {
        return requests.values();
    }

    int cardsOn(String node) {
        return cardsOf(cell -> nodes.get(cell.id()).equals(node));
    }

    int cardsOfProject(String project) {
        return cardsOf(cell -> Owners.project(cell.owner()).equals(project));
    }

    private int cardsOf(Predicate<LeaseRequest> counted) {
        int cards = 0;
        for (LeaseRequest cell : requests.values()) {
            cards += counted.test(cell) ? cell.need().count() : 0;
        }
        return cards;
    }
}
