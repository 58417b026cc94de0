package io.jenkins.plugins.gpuci.engine.lease.history;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.function.BiConsumer;
import java.util.function.ObjDoubleConsumer;

/** A week of hourly sums and 90 days of daily ones. Times are in milliseconds since the epoch. */
public final class History {
    private final Series hours;
    private final Series days;

    /** @param damaged told of each file that cannot be read, without which the history goes on */
    public History(Path folder, BiConsumer<Path, Exception> damaged) {
        hours = new Series(folder.resolve("hours"), Period.WEEK, damaged);
        days = new Series(folder.resolve("days"), Period.QUARTER, damaged);
    }

    public void add(Capacity.Offered offered) {
        offered.millisByModel()
                .forEach((model, millis) -> spread(
                        offered.from(),
                        offered.to(),
                        (sums, share) -> sums.addAvailable(model, Math.round(millis * share))));
    }

    /** @param job its full name */
    public void add(String job, Charge charge) {
        spread(
                charge.from(),
                charge.to(),
                (sums, share) -> sums.addUse(job, charge.model(), charge.time().times(share)));
    }

    public void addWait(String job, RequestedCards ask, long asked, long ended) {
        spread(ended, ended, (sums, share) -> sums.addWait(job, ask, Math.max(0, ended - asked)));
    }

    /** Follows one job or folder to its new full name. A project takes its hours along, and a job within one does not. */
    public synchronized void rename(String from, String to) {
        hours.rename(from, to);
        days.rename(from, to);
    }

    /** Clears a name for a new job or folder. What it had goes to a name that Jenkins allows no item. */
    public void vacate(String name) {
        rename(name, name + " [deleted]");
    }

    /** @param zone that in which today began */
    public synchronized UsageReport report(Period period, long now, ZoneId zone) {
        return (period == Period.QUARTER ? days : hours).report(period, now, zone);
    }

    /** Writes what has changed. After a failure, the next call writes what this one did not. */
    public synchronized void save() throws IOException {
        hours.save();
        days.save();
    }

    private synchronized void spread(long from, long to, ObjDoubleConsumer<Sums> change) {
        hours.spread(from, to, change);
        days.spread(from, to, change);
    }
}
