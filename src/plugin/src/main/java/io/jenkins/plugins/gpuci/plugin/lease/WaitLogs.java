package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Tells waiting builds of an obstacle that came after they began to wait. */
final class WaitLogs {
    private record Untold(LeaseRequest request, TaskListener log) {}

    private final Map<String, Untold> untold = new ConcurrentHashMap<>();

    void follow(LeaseRequest request, TaskListener log, CompletableFuture<?> grant) {
        untold.put(request.id(), new Untold(request, log));
        grant.whenComplete((lease, refusal) -> untold.remove(request.id()));
    }

    /** Once for each wait, since a process's memory changes all the time. */
    void tell(Function<String, Optional<String>> obstacles) {
        untold.forEach((id, wait) -> obstacles
                .apply(id)
                .filter(obstacle -> untold.remove(id, wait))
                .ifPresent(obstacle ->
                        wait.log().getLogger().println(wait.request().waitsBecause(obstacle))));
    }
}
