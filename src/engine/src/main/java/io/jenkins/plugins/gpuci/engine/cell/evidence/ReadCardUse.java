package io.jenkins.plugins.gpuci.engine.cell.evidence;

import io.jenkins.plugins.gpuci.engine.card.watch.CardUse;
import io.jenkins.plugins.gpuci.engine.card.watch.CardWatches;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;

/** Which cards the processes of the enclosing lease have opened so far. */
public record ReadCardUse() implements Operation.OnAgent {
    @Override
    public CardUse perform(BuildSite site) throws InterruptedException {
        return CardWatches.use(site.host().environment(), CardWatches.WHOLE_LEASE);
    }
}
