package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.Util;
import hudson.XmlFile;
import hudson.model.Saveable;
import hudson.model.listeners.SaveableListener;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The cards that an administrator has taken out of service. They are kept by id, and so apply to every agent on a host. */
@Extension
@Restricted(NoExternalUse.class)
public final class OutOfService implements Saveable {
    /** One reason to a line. */
    private final ConcurrentHashMap<String, String> reasonsByCard = new ConcurrentHashMap<>();

    public OutOfService() {
        if (!DamagedFiles.load(file(), this, () -> {})) {
            reasonsByCard.clear();
        }
    }

    public static OutOfService get() {
        return ExtensionList.lookupSingleton(OutOfService.class);
    }

    /** A card that is out already keeps its earlier reasons too. */
    public void takeOut(String cardId, String reason) throws IOException {
        store(cardId, before -> Stream.concat(Util.fixNull(before).lines(), Stream.of(ReportLimits.text(reason)))
                .distinct()
                .collect(Collectors.joining("\n")));
        Fleet.get().reconsiderAll();
    }

    public void putBack(String cardId) throws IOException {
        store(cardId, before -> null);
        Fleet.get().reconsiderAll();
    }

    /** What cannot be saved is undone, or it would fail every later save too. */
    private synchronized void store(String cardId, UnaryOperator<String> change) throws IOException {
        String before = reasonsByCard.get(cardId);
        reasonsByCard.compute(cardId, (id, old) -> change.apply(old));
        try {
            save();
        } catch (IOException | RuntimeException e) {
            reasonsByCard.compute(cardId, (id, unsaved) -> before);
            throw e;
        }
    }

    public boolean contains(Card card) {
        return card.id() != null && reasonsByCard.containsKey(card.id());
    }

    /** Oldest first, and none for a card that is in service. */
    public List<String> reasonsFor(Card card) {
        return Optional.ofNullable(card.id()).map(reasonsByCard::get).stream()
                .flatMap(String::lines)
                .toList();
    }

    /** While the list is lost, any card may have been on it. */
    Inventory applyTo(Inventory inventory) {
        Optional<String> lost = DamagedFiles.refusal(this);
        return inventory.with(inventory.detection().map(card -> {
            List<String> reasons = lost.map(List::of).orElseGet(() -> reasonsFor(card));
            return reasons.isEmpty() ? card : card.withFault(String.join("; ", reasons));
        }));
    }

    @Override
    public synchronized void save() throws IOException {
        file().write(this);
        SaveableListener.fireOnChange(this, file());
    }

    private static XmlFile file() {
        return new XmlFile(new File(Jenkins.get().getRootDir(), "gpu-ci-out-of-service.xml"));
    }
}
