package io.jenkins.plugins.gpuci.plugin.support;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;

/** What a test leaves running. Its builds are ended here; their leases and waits are for the plugin to end. */
final class UnfinishedWork {
    private static final Duration BEFORE_KILLING = Duration.ofSeconds(15);
    /** Shorter than the sweeper's period, so that a lost lease cannot count on it. */
    private static final Duration FOR_HAND_OVERS = Duration.ofSeconds(45);

    private UnfinishedWork() {}

    /**
     * An abort comes first, since a hard kill gives no executor back and leaves scripts running. The queue is cleared only
     * afterwards: a build that is aborted while its items are cancelled can overflow Pipeline's stack and never end.
     */
    static void endBuilds() throws Exception {
        Jenkins.get().doCancelQuietDown();
        Set<Run<?, ?>> aborted = new HashSet<>();
        Controller.happensWithin(BEFORE_KILLING, () -> {
            List<Run<?, ?>> builds = running();
            for (Run<?, ?> build : builds) {
                var executor = build.getExecutor();
                if (executor != null && aborted.add(build)) {
                    executor.interrupt();
                }
            }
            return builds.isEmpty();
        });
        Jenkins.get().getQueue().clear();
        for (Run<?, ?> build : running()) {
            if (build instanceof WorkflowRun pipeline && pipeline.isBuilding()) {
                pipeline.doKill();
            }
        }
        Controller.await(
                "the test's builds have ended", () -> running().stream().noneMatch(Run::isBuilding));
    }

    static void assertNoCardIsHeldOrWanted() throws Exception {
        Controller.happensWithin(FOR_HAND_OVERS, () -> leasesAndWaits().isEmpty());
        assertThat(leasesAndWaits()).as("what outlived the test's builds").isEmpty();
    }

    private static List<Run<?, ?>> running() {
        List<Run<?, ?>> running = new ArrayList<>();
        for (Job<?, ?> job : Jenkins.get().allItems(Job.class)) {
            job.getBuilds().stream().filter(Run::isLogUpdated).forEach(running::add);
        }
        return running;
    }

    private static List<String> leasesAndWaits() {
        Leases leases = Leases.get();
        return Stream.concat(
                        Leases.view().leases().stream()
                                .map(lease -> lease.owner() + " holds cards on " + lease.node() + ": "
                                        + leases.handOverOf(lease).orElse("no hand-over has begun")),
                        Leases.view().idsOf(owner -> true).stream().map(id -> id + " is still wanted or held"))
                .toList();
    }
}
