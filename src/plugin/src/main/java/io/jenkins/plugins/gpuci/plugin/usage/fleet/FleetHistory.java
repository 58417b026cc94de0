package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Item;
import hudson.model.Node;
import hudson.model.listeners.ItemListener;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.engine.lease.Owners;
import io.jenkins.plugins.gpuci.engine.lease.history.Capacity;
import io.jenkins.plugins.gpuci.engine.lease.history.Charge;
import io.jenkins.plugins.gpuci.engine.lease.history.History;
import io.jenkins.plugins.gpuci.engine.lease.history.LastCharge;
import io.jenkins.plugins.gpuci.engine.lease.history.Period;
import io.jenkins.plugins.gpuci.engine.lease.history.RequestedCards;
import io.jenkins.plugins.gpuci.engine.lease.history.UsageReport;
import io.jenkins.plugins.gpuci.plugin.fleet.DamagedFiles;
import io.jenkins.plugins.gpuci.plugin.fleet.DelayedSave;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.FleetListener;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The controller's history of card-hours. It is read from disk on first use. */
@Extension
@Restricted(NoExternalUse.class)
public final class FleetHistory extends ItemListener implements FleetListener {
    private static final Logger LOGGER = Logger.getLogger(FleetHistory.class.getName());

    private final Path folder = Jenkins.get().getRootDir().toPath().resolve("gpu-ci-usage");
    private final LastChargeFile lastCharge = new LastChargeFile(folder);
    private final Capacity capacity = new Capacity(System.currentTimeMillis());
    private final DelayedSave saving = new DelayedSave(Duration.ofSeconds(2), this::write);
    private History loaded;

    public static FleetHistory get() {
        return ExtensionList.lookupSingleton(FleetHistory.class);
    }

    public void addWait(String owner, Need need, long from, long to) {
        history()
                .addWait(
                        Owners.job(owner),
                        new RequestedCards(need.count(), need.label().toString()),
                        from,
                        to);
        saving.soon();
    }

    public void add(String owner, List<Charge> charges) {
        charges.forEach(charge -> history().add(Owners.job(owner), charge));
        saving.soon();
    }

    /** @param charged the leases that there are, all of which have been charged until that time */
    public void save(List<Lease> charged, long until) {
        saving.now();
        if (!charged.isEmpty()) {
            lastCharge.write(LastCharge.of(charged, until));
        }
    }

    public Optional<LastCharge> lastCharge() {
        return lastCharge.read();
    }

    /** A node is saved as it is taken offline or brought back, and the fleet's listeners are then told of it again. */
    @Override
    public void onAvailable(Machine machine) {
        Node node = Fleet.node(machine.name());
        boolean isOffline = node == null || node.getTemporaryOfflineCause() != null;
        capacity.put(machine.name(), isOffline ? List.of() : machine.cards(), System.currentTimeMillis());
    }

    @Override
    public void onUnavailable(String node) {
        capacity.put(node, List.of(), System.currentTimeMillis());
    }

    /** Not on deletion, since a job's last charges come after that, and one may be removed while Jenkins is down. */
    @Override
    public void onCreated(Item item) {
        history().vacate(item.getFullName());
        saving.soon();
    }

    /** Jenkins calls this for everything within a folder too. */
    @Override
    public void onLocationChanged(Item item, String oldName, String newName) {
        history().vacate(newName);
        history().rename(oldName, newName);
        saving.soon();
    }

    UsageReport report(Period period, ZoneId zone) {
        return upToDate().report(period, System.currentTimeMillis(), zone);
    }

    private synchronized History history() {
        if (loaded == null) {
            loaded = new History(folder, DamagedFiles::setAside);
        }
        return loaded;
    }

    private History upToDate() {
        History history = history();
        history.add(capacity.take(System.currentTimeMillis()));
        return history;
    }

    /** After a failure the sums stay in memory, to be written the next time. */
    private void write() {
        try {
            upToDate().save();
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, e, () -> "Could not write to " + folder);
        }
    }
}
