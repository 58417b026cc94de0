package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import io.jenkins.plugins.gpuci.engine.lease.Obstacle;
import java.util.Optional;

/** Our dispatchers' answer to the queue. Its words are worked out only when somebody reads them. */
final class Veto extends CauseOfBlockage {
    private final Queue.Item item;

    /** The rule that holds it back, which only the queue's own pass can find. */
    final Optional<Obstacle> limit;

    Veto(Queue.Item item) {
        this(item, Optional.empty());
    }

    Veto(Queue.Item item, Optional<Obstacle> limit) {
        this.item = item;
        this.limit = limit;
    }

    @Override
    public String getShortDescription() {
        return WaitReasons.of(item).sentence();
    }
}
