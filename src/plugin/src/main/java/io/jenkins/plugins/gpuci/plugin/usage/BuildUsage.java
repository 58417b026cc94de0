package io.jenkins.plugins.gpuci.plugin.usage;

import hudson.model.Item;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.plugin.forms.GpusAction;
import io.jenkins.plugins.gpuci.plugin.pipeline.BuildActions;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import jenkins.model.RunAction2;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerProxy;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** The cards and toolchains that a build used, and the page that shows them. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class BuildUsage implements GpusAction, RunAction2, StaplerProxy {
    /** Jenkins holds a build's record in memory and writes it whole, and a loop may take any number of leases. */
    private static final int MEASURED_CARD_LIMIT = 500;

    private final CopyOnWriteArrayList<UsedCard> cards = new CopyOnWriteArrayList<>();
    private final CopyOnWriteArrayList<UsedToolchain> toolchains = new CopyOnWriteArrayList<>();
    private CopyOnWriteArrayList<UsedLease> leases = new CopyOnWriteArrayList<>();
    private int leasesLeftOut;
    private CopyOnWriteArrayList<String> evidence = new CopyOnWriteArrayList<>();
    private transient Run<?, ?> run;

    private BuildUsage() {}

    public static BuildUsage of(Run<?, ?> run) {
        return BuildActions.getOrAdd(run, BuildUsage.class, BuildUsage::new);
    }

    /** Some of a build's leases, with their cards, and some of its toolchains. It is only for showing. */
    public static BuildUsage partOf(Run<?, ?> run, Collection<String> leaseIds, List<UsedToolchain> toolchains) {
        BuildUsage whole = Objects.requireNonNullElseGet(run.getAction(BuildUsage.class), BuildUsage::new);
        BuildUsage part = new BuildUsage();
        part.onAttached(run);
        part.toolchains.addAll(toolchains);
        whole.getLeases().stream().filter(lease -> leaseIds.contains(lease.id)).forEach(part::addLease);
        whole.cards.stream()
                .filter(card -> part.getLeases().stream()
                        .filter(lease -> lease.node.equals(card.node))
                        .flatMap(lease -> lease.getCards().stream())
                        .anyMatch(leased -> leased.id.equals(card.id)))
                .forEach(part.cards::add);
        return part;
    }

    synchronized void addCards(String node, List<Card> leased) {
        for (Card card : leased) {
            if (cards.stream().noneMatch(used -> used.node.equals(node) && used.id.equals(card.id()))) {
                cards.add(new UsedCard(node, card));
            }
        }
    }

    public void addToolchain(UsedToolchain toolchain) {
        toolchains.addIfAbsent(toolchain);
    }

    synchronized void addLease(UsedLease lease) {
        if (leases.stream().mapToInt(kept -> kept.getCards().size()).sum() < MEASURED_CARD_LIMIT) {
            leases.add(lease);
        } else {
            leasesLeftOut++;
        }
    }

    public synchronized void addEvidence(String line) {
        if (evidence.size() < MEASURED_CARD_LIMIT) {
            evidence.add(line);
        }
    }

    /** That of the suites which ran outside any cell. */
    @Exported
    public synchronized List<String> getEvidence() {
        return List.copyOf(evidence);
    }

    /** Those that have ended. */
    @Exported
    public synchronized List<UsedLease> getLeases() {
        return List.copyOf(leases);
    }

    @Exported
    public synchronized int getLeasesLeftOut() {
        return leasesLeftOut;
    }

    public boolean isMeasured() {
        return getLeases().stream().flatMap(lease -> lease.getCards().stream()).anyMatch(MeasuredCard::hasFigures);
    }

    public List<String> getHints() {
        return getLeases().stream()
                .map(lease -> lease.hint)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** A line for each model on each node. */
    public List<String> getCardSummary() {
        Map<String, Integer> counts = new LinkedHashMap<>();
        cards.forEach(card -> counts.merge(
                card.model + " on " + (card.node.isEmpty() ? "Built-In Node" : card.node), 1, Integer::sum));
        return counts.entrySet().stream()
                .map(each -> (each.getValue() == 1 ? "" : each.getValue() + " × ") + each.getKey())
                .toList();
    }

    @Exported
    public List<UsedCard> getCards() {
        return List.copyOf(cards);
    }

    @Exported
    public List<UsedToolchain> getToolchains() {
        return List.copyOf(toolchains);
    }

    public synchronized Run<?, ?> getRun() {
        return run;
    }

    @Override
    public Object getTarget() {
        getRun().checkPermission(Item.READ);
        return this;
    }

    @Override
    public synchronized void onAttached(Run<?, ?> owner) {
        run = owner;
    }

    @Override
    public synchronized void onLoad(Run<?, ?> owner) {
        run = owner;
        // Absent from the records of earlier releases.
        evidence = Objects.requireNonNullElseGet(evidence, CopyOnWriteArrayList::new);
        leases = Objects.requireNonNullElseGet(leases, CopyOnWriteArrayList::new);
    }

    @Override
    public String getDisplayName() {
        return "GPUs and toolchains";
    }
}
