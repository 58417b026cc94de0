package io.jenkins.plugins.gpuci.plugin.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Computer;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.NodeReport;
import io.jenkins.plugins.gpuci.plugin.fleet.Prober;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** What the last probe found on a node. */
@ExportedBean
@Restricted(NoExternalUse.class)
public class NodeView {
    /** An idle node's memory is read for those who look, who see the result as their page refreshes. */
    private static final Duration MEMORY_SHOWN_FOR = Duration.ofMinutes(1);

    private final Computer computer;

    NodeView(Computer computer) {
        this.computer = computer;
    }

    static List<NodeView> withCardsOrProblems() {
        Set<String> nodesWithLeases =
                Leases.view().leases().stream().map(Lease::node).collect(Collectors.toSet());
        return Arrays.stream(Jenkins.get().getComputers())
                .filter(computer -> computer.hasPermission(Jenkins.READ))
                .map(NodeView::new)
                .filter(node -> !node.getProblems().isEmpty() || node.hasCards(nodesWithLeases))
                .toList();
    }

    public Computer getComputer() {
        return computer;
    }

    /** Empty for the built-in node. */
    @Exported
    public String getName() {
        return computer.getName();
    }

    @Exported
    public boolean isOnline() {
        return computer.isOnline();
    }

    /** Whether it is still probed, as one that is temporarily offline is. */
    @Exported
    public boolean isConnected() {
        return computer.getChannel() != null;
    }

    @Exported
    public boolean isProbing() {
        return isConnected() && Prober.get().isProbing(getName());
    }

    /** Null if it has not been probed, or has opted out. */
    @CheckForNull
    @Exported
    public Date getProbed() {
        return Fleet.get()
                .report(getName())
                .map(report -> Date.from(report.time()))
                .orElse(null);
    }

    @Exported(inline = true)
    public List<CardView> getCards() {
        Leases.get().refreshMemory(getName(), MEMORY_SHOWN_FOR);
        List<CardView> cards = new ArrayList<>();
        Fleet.get().report(getName()).ifPresent(report -> report.inService()
                .cards()
                .forEach(card -> cards.add(new CardView(card, report, isOnline()))));
        leasedCards().forEach(card -> {
            if (cards.stream().noneMatch(shown -> card.id().equals(shown.id))) {
                cards.add(new CardView(card, null, isOnline()));
            }
        });
        return cards;
    }

    @Exported
    public List<String> getLabels() {
        return inventory().map(found -> List.copyOf(found.labels())).orElse(List.of());
    }

    @Exported
    public List<String> getProblems() {
        return inventory().map(Inventory::problems).orElse(List.of());
    }

    private boolean hasCards(Set<String> nodesWithLeases) {
        return nodesWithLeases.contains(getName())
                || inventory().filter(found -> !found.cards().isEmpty()).isPresent();
    }

    /** A build keeps its cards when the node's GPUs are switched off, or one of them goes missing. */
    private Stream<Card> leasedCards() {
        return Leases.view().leases().stream()
                .filter(lease -> lease.node().equals(getName()))
                .flatMap(lease -> lease.cards().stream());
    }

    Optional<Inventory> inventory() {
        return Fleet.get().report(getName()).map(NodeReport::inService);
    }
}
