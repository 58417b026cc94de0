package io.jenkins.plugins.gpuci.plugin.cells.checks;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.model.Run;
import hudson.model.listeners.RunListener;
import hudson.security.ACL;
import hudson.security.ACLContext;
import hudson.util.DaemonThreadFactory;
import hudson.util.NamingThreadFactory;
import hudson.util.StreamTaskListener;
import io.jenkins.plugins.checks.api.ChecksPublisher;
import io.jenkins.plugins.checks.api.ChecksPublisherFactory;
import io.jenkins.plugins.checks.api.ChecksStatus;
import io.jenkins.plugins.gpuci.plugin.cells.CellListener;
import io.jenkins.plugins.gpuci.plugin.cells.CellSummary;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.util.Timer;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Publishes checks in the background, so that no build waits for a host or hears of its failures. GitHub asks for one change
 * at a time and a second between them, and allows 500 new things an hour.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class CellChecks extends RunListener<Run<?, ?>> implements CellListener {
    private static final Logger LOGGER = Logger.getLogger(CellChecks.class.getName());
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Duration LAST_WORDS = Duration.ofSeconds(10);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(5);
    private static final Duration LAST_RETRY = Duration.ofHours(1);

    /** Beyond so many in an hour, only results are published. */
    private static final int BUSY_HOUR = 250;

    private final ExecutorService publishing = Executors.newSingleThreadExecutor(
            new NamingThreadFactory(new DaemonThreadFactory(), CellChecks.class.getName()));

    /** Those whose turn is to come. Each is published as it is by then, so steps that have been overtaken are left out. */
    private final Set<CellSummary.Entry> due = ConcurrentHashMap.newKeySet();

    private final Deque<Instant> lastHour = new ArrayDeque<>();

    @Override
    public void onChanged(Run<?, ?> run, CellSummary.Entry entry) {
        if (entry.ranIn == 0) {
            enqueue(new CellCheck(run, entry), FIRST_RETRY);
        }
    }

    /** For the cells that a kill left running, or whose results a crash kept back. */
    @Override
    public void onFinalized(Run<?, ?> run) {
        CellSummary.entriesOf(run).forEach(entry -> onChanged(run, entry));
    }

    @Terminator
    public static void finish() throws InterruptedException {
        ExecutorService publishing = ExtensionList.lookupSingleton(CellChecks.class).publishing;
        publishing.shutdown();
        if (!publishing.awaitTermination(LAST_WORDS.toSeconds(), TimeUnit.SECONDS)) {
            LOGGER.warning("Some checks of cells have not been published");
        }
    }

    private void enqueue(CellCheck check, Duration retryAfter) {
        if (!publishing.isShutdown() && due.add(check.entry())) {
            publishing.execute(() -> bringUpToDate(check, retryAfter));
        }
    }

    private void bringUpToDate(CellCheck check, Duration retryAfter) {
        due.remove(check.entry());
        ChecksStatus status = check.status();
        boolean isResult = status == ChecksStatus.COMPLETED;
        lastHour.removeIf(Instant.now().minus(Duration.ofHours(1))::isAfter);
        if (status.ordinal() <= check.entry().checked() || !isResult && lastHour.size() >= BUSY_HOUR) {
            return;
        }
        if (publish(check, status) || !isResult) {
            check.entry().setChecked(status.ordinal());
        } else if (retryAfter.compareTo(LAST_RETRY) <= 0) {
            Timer.get()
                    .schedule(
                            () -> enqueue(check, retryAfter.multipliedBy(2)), retryAfter.toSeconds(), TimeUnit.SECONDS);
        }
    }

    /** @return false if it is known to have failed. GitHub's publisher throws nothing, and says so only in its log. */
    private boolean publish(CellCheck check, ChecksStatus status) {
        StringWriter said = new StringWriter();
        try (ACLContext ignored = ACL.as2(ACL.SYSTEM2);
                StreamTaskListener log = new StreamTaskListener(said)) {
            ChecksPublisher publisher = ChecksPublisherFactory.fromRun(check.run(), log);
            if (!(publisher instanceof ChecksPublisher.NullChecksPublisher)) {
                lastHour.add(Instant.now());
                publisher.publish(check.details(status));
                Thread.sleep(publishing.isShutdown() ? 0 : PAUSE.toMillis());
            }
        } catch (IOException | RuntimeException e) {
            LOGGER.log(Level.WARNING, e, () -> "Cannot publish the check of a cell of " + check.run());
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !said.toString().contains("Failed Publishing");
    }
}
