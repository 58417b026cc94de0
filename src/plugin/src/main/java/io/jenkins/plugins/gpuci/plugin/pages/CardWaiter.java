package io.jenkins.plugins.gpuci.plugin.pages;

import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.WaitReason;
import io.jenkins.plugins.gpuci.plugin.lease.WaitReasons;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A request in line for cards. */
@Restricted(NoExternalUse.class)
public final class CardWaiter extends WaiterView {
    private final LeaseRequest request;

    CardWaiter(LeaseRequest request) {
        super(
                BuildView.of(request.owner()),
                request.need().label().toString(),
                request.need().count(),
                request.placement() instanceof LeaseRequest.OnNode on ? on.node() : null,
                request.since());
        this.request = request;
    }

    @Override
    WaitReason reason() {
        return WaitReasons.of(request);
    }
}
