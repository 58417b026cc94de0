package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.model.Node;
import hudson.slaves.AbstractCloudSlave;
import hudson.slaves.EphemeralNode;
import io.jenkins.plugins.gpuci.engine.card.inventory.SavedInventory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Keeps each node's last inventory beside its {@code config.xml}, so that Jenkins deletes the two together. */
final class InventoryFiles {
    private static final Logger LOGGER = Logger.getLogger(InventoryFiles.class.getName());

    private final Map<String, Optional<SavedInventory>> onDisk = new ConcurrentHashMap<>();

    synchronized Optional<SavedInventory> read(Node node) {
        if (!isThrowaway(node) && !onDisk.containsKey(node.getNodeName())) {
            onDisk.put(node.getNodeName(), load(node));
        }
        return onDisk.getOrDefault(node.getNodeName(), Optional.empty());
    }

    /** @param latest asked under the lock, so that of two callers the later report is the one that stays */
    synchronized void keep(Node node, Supplier<Optional<NodeReport>> latest) {
        NodeReport report = latest.get().orElse(null);
        if (report == null
                || isThrowaway(node)
                || read(node)
                        .filter(saved -> saved.inventory().equals(report.probed()))
                        .isPresent()) {
            return;
        }
        SavedInventory wanted = new SavedInventory(report.probed(), report.time());
        onDisk.put(node.getNodeName(), Optional.of(wanted));
        try {
            write(file(node), wanted.toJson());
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, e, () -> "Could not save the GPUs of " + node.getDisplayName());
        }
    }

    /** Its folder is gone. This does no I/O and waits for none. */
    void forget(String node) {
        onDisk.remove(node);
    }

    private static Optional<SavedInventory> load(Node node) {
        Path file = file(node);
        try {
            return Files.exists(file) ? Optional.of(SavedInventory.fromJson(Files.readString(file))) : Optional.empty();
        } catch (IOException e) {
            DamagedFiles.setAside(file, e);
            return Optional.empty();
        }
    }

    /** Not by Jenkins's own writer, which would make the folder of a node that has just been deleted anew. */
    private static void write(Path file, String json) throws IOException {
        Files.move(Files.writeString(Path.of(file + ".new"), json), file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Such an agent is replaced, not woken. */
    private static boolean isThrowaway(Node node) {
        return node instanceof EphemeralNode || node instanceof AbstractCloudSlave;
    }

    private static Path file(Node node) {
        return node.getRootDir().toPath().resolve("gpu-ci-inventory.json");
    }
}
