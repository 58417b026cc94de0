package io.jenkins.plugins.gpuci.plugin.fleet;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.XmlFile;
import hudson.model.Saveable;
import hudson.model.listeners.SaveableListener;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.gpu.Reported;
import io.jenkins.plugins.gpuci.engine.inventory.Inventory;
import java.io.File;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import jenkins.model.Jenkins;

/** The cards that an administrator has taken out of service. They are kept by id, and so apply to every agent on a host. */
@Extension
public final class OutOfService implements Saveable {
    private final ConcurrentHashMap<String, String> reasonsByCard = new ConcurrentHashMap<>();

    public OutOfService() {
        try {
            if (file().exists()) {
                file().unmarshal(this);
            }
        } catch (IOException | RuntimeException e) {
            reasonsByCard.clear();
            DamagedFiles.setAside(file().getFile().toPath(), e);
        }
    }

    public static OutOfService get() {
        return ExtensionList.lookupSingleton(OutOfService.class);
    }

    public void takeOut(String cardId, String reason) throws IOException {
        store(cardId, Reported.text(reason));
        Fleet.get().reconsiderAll();
    }

    public void putBack(String cardId) throws IOException {
        store(cardId, null);
        Fleet.get().reconsiderAll();
    }

    /** What cannot be saved is undone, or it would fail every later save too. */
    private synchronized void store(String cardId, @CheckForNull String reason) throws IOException {
        String before = reasonsByCard.get(cardId);
        reasonsByCard.compute(cardId, (id, old) -> reason);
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

    Inventory applyTo(Inventory inventory) {
        return inventory.with(inventory.detection().map(card -> Optional.ofNullable(card.id())
                .map(reasonsByCard::get)
                .map(card::withFault)
                .orElse(card)));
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
