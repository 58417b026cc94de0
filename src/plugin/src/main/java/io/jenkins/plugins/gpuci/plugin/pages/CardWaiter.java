package io.jenkins.plugins.gpuci.plugin.pages;

import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import io.jenkins.plugins.gpuci.plugin.lease.QueueSnapshot;
import java.util.Optional;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A request in line for cards. */
@Restricted(NoExternalUse.class)
public final class CardWaiter extends WaiterView {
    private final LeaseRequest request;
    private final QueueSnapshot queue;

    CardWaiter(LeaseRequest request, QueueSnapshot queue) {
        super(
                BuildView.of(request.owner()),
                request.need().label().toString(),
                request.need().count(),
                request.placement() instanceof LeaseRequest.OnNode on ? on.node() : null,
                request.since());
        this.request = request;
        this.queue = queue;
    }

    @Override
    public String getWhy() {
        boolean hidden = build.isHidden();
        Optional<String> obstacle = hidden
                ? Leases.view().anonymousObstacle(request.id())
                : Leases.view().obstacle(request.id());
        return queue.otherCauseOf(request.id(), obstacle.isEmpty())
                .map(cause -> hidden ? "Jenkins or another plugin holds it back" : cause.getShortDescription())
                .or(() -> obstacle)
                .orElse(Leases.NO_OBSTACLE);
    }
}
